#include "frontend/Parse.h"
#include "frontend/DialectFileSystem.h"
#include "frontend/ErrorCollector.h"
#include "frontend/SourceFile.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/thread.h"

using namespace clang;
using llvm::Error;
using llvm::Expected;

namespace cudalint::frontend {
namespace {

constexpr unsigned MaxErrors = 10000;
constexpr unsigned MaxAttempts = 4;
constexpr unsigned StackBytes = 512 << 20;

/// Lets the parse go on without a header, where Clang would give up.
class MissingHeaderRecorder : public PPCallbacks {
public:
  MissingHeaderRecorder(const SourceManager &Sources,
                        std::vector<ParseProblem> &Missing)
      : Sources(Sources), Missing(Missing) {}

  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange NameRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File || !Seen.insert(Name).second)
      return;
    Missing.push_back(makeProblem(ParseProblem::Kind::MissingHeader,
                                  ("header '" + Name +
                                   "' was not found; name its folder with -I "
                                   "after '--', or a compile database with -p")
                                      .str(),
                                  NameRange.getBegin(), Sources));
  }

private:
  const SourceManager &Sources;
  std::vector<ParseProblem> &Missing;
  llvm::StringSet<> Seen;
};

class Consumer : public ASTConsumer {
public:
  explicit Consumer(llvm::function_ref<void(ASTContext &)> Finish)
      : Finish(Finish) {}

  /// Library code is never analysed, but a library's template may be the only
  /// way to an instantiation of the user's.
  bool shouldSkipFunctionBody(Decl *Function) override {
    return !Function->isTemplated() &&
           Function->getASTContext().getSourceManager().isInSystemHeader(
               Function->getLocation());
  }

  void HandleTranslationUnit(ASTContext &Context) override { Finish(Context); }

private:
  llvm::function_ref<void(ASTContext &)> Finish;
};

class Action : public ASTFrontendAction {
public:
  Action(llvm::function_ref<void(ASTContext &)> Finish,
         std::vector<ParseProblem> &Missing)
      : Finish(Finish), Missing(Missing) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<MissingHeaderRecorder>(Compiler.getSourceManager(),
                                                Missing));
    return std::make_unique<Consumer>(Finish);
  }

private:
  llvm::function_ref<void(ASTContext &)> Finish;
  std::vector<ParseProblem> &Missing;
};

/// Parses a file, and again for as long as its errors suggest a cure.
class FileParser {
public:
  FileParser(const Job &Work, ASTCallback Analyse)
      : Work(Work), Analyse(Analyse) {}

  Expected<ParseResult> run();

private:
  Error attempt(bool IsLast);
  void configure(CompilerInvocation &Invocation) const;
  bool adoptCures(ArrayRef<ParseError> Errors, bool LacksHeaders);
  void finish(ASTContext &Context, ArrayRef<ParseError> Errors,
              std::vector<ParseProblem> Missing);
  Error refuse(const ParseProblem &Cause) const;

  const Job &Work;
  ASTCallback Analyse;
  std::vector<std::string> Repairs;
  /// The errors that the repairs hide. The file is broken all the same.
  std::vector<ParseProblem> Repaired;
  bool DelayTemplates = false;
  std::optional<ParseResult> Result;
};

} // namespace

void FileParser::configure(CompilerInvocation &Invocation) const {
  Invocation.getFrontendOpts().DisableFree = false;
  Invocation.getFrontendOpts().SkipFunctionBodies = true;
  // A guess at what a misspelt name means could lead to a false finding.
  Invocation.getLangOpts().SpellChecking = false;
  if (DelayTemplates)
    Invocation.getLangOpts().DelayedTemplateParsing = true;

  DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();
  Diagnostics.ErrorLimit = MaxErrors;
  Diagnostics.ShowCarets = false; // Or Clang prints a count of the errors.
  Diagnostics.Warnings = {"no-everything", "implicit-function-declaration",
                          "no-error=implicit-function-declaration"};

  if (Repairs.empty())
    return;
  constexpr StringRef Name = "/cudalint/repairs.h";
  // Our macros come last, so that they cannot disturb the headers.
  std::string Text = "#pragma clang system_header\n";
  for (bool Macros : {false, true})
    for (const std::string &Repair : Repairs)
      if (StringRef(Repair).starts_with("#define") == Macros)
        Text += Repair + "\n";
  PreprocessorOptions &Preprocessing = Invocation.getPreprocessorOpts();
  Preprocessing.addRemappedFile(
      Name, llvm::MemoryBuffer::getMemBufferCopy(Text, Name).release());
  Preprocessing.Includes.push_back(Name.str());
}

bool FileParser::adoptCures(ArrayRef<ParseError> Errors, bool LacksHeaders) {
  // nvcc looks into a function template only when it is used. That is not the
  // default here, since it leaves the unused ones without bodies to analyse.
  auto Real = llvm::make_filter_range(Errors, std::mem_fn(&ParseError::IsReal));
  if (!DelayTemplates && !LacksHeaders && Repairs.empty() && !Real.empty() &&
      llvm::all_of(Real, std::mem_fn(&ParseError::IsInTemplate))) {
    DelayTemplates = true;
    return true;
  }

  size_t Before = Repairs.size();
  for (const ParseError &Failure : Real) {
    size_t Known = Repairs.size();
    for (const std::string &Repair : Failure.Repairs)
      if (!llvm::is_contained(Repairs, Repair))
        Repairs.push_back(Repair);
    if (Repairs.size() > Known)
      Repaired.push_back(Failure.Problem);
  }
  return Repairs.size() > Before;
}

/// Clang marks "void main()" as invalid, although its body is sound.
static void acceptMain(ASTContext &Context) {
  for (Decl *Declaration : Context.getTranslationUnitDecl()->decls())
    if (auto *Function = dyn_cast<FunctionDecl>(Declaration);
        Function && Function->isMain() &&
        llvm::none_of(Function->parameters(),
                      std::mem_fn(&Decl::isInvalidDecl)))
      Function->setInvalidDecl(false);
}

void FileParser::finish(ASTContext &Context, ArrayRef<ParseError> Errors,
                        std::vector<ParseProblem> Missing) {
  Result.emplace().Problems = std::move(Missing);
  std::vector<ParseProblem> &Problems = Result->Problems;
  llvm::StringSet<> Seen;
  auto Report = [&](const ParseProblem &Problem) {
    if (Seen.insert(Problem.File + ":" + llvm::utostr(Problem.Offset)).second)
      Problems.push_back(Problem);
  };
  llvm::for_each(Repaired, Report);

  std::vector<SourceLocation> Dropped;
  for (const ParseError &Failure : Errors) {
    if (Failure.IsReal)
      Report(Failure.Problem);
    if (Failure.DropsCode && Failure.Location.isValid())
      Dropped.push_back(Failure.Location);
  }
  acceptMain(Context);
  Analyse(Context, Dropped);
}

Error FileParser::refuse(const ParseProblem &Cause) const {
  std::string Place;
  if (!Cause.File.empty())
    Place = Cause.File + ":" + llvm::utostr(Cause.Line) + ": ";
  return llvm::createStringError("cannot analyse '" + Work.File +
                                 "': " + Place + Cause.Message);
}

Error FileParser::attempt(bool IsLast) {
  IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files =
      createDialectFileSystem(llvm::vfs::createPhysicalFileSystem());
  if (std::error_code Failure =
          Files->setCurrentWorkingDirectory(Work.Directory))
    return llvm::createStringError("cannot enter '" + Work.Directory +
                                   "': " + Failure.message());

  ErrorCollector Collector;
  DiagnosticOptions DriverDiagnostics;
  CreateInvocationOptions Options;
  Options.VFS = Files;
  Options.Diags = CompilerInstance::createDiagnostics(
      *Files, DriverDiagnostics, &Collector, /*ShouldOwnClient=*/false);
  std::vector<const char *> Arguments;
  for (const std::string &Argument : Work.CommandLine)
    Arguments.push_back(Argument.c_str());
  std::shared_ptr<CompilerInvocation> Invocation =
      createInvocation(Arguments, Options);

  if (Invocation) {
    configure(*Invocation);
    CompilerInstance Compiler(Invocation);
    Compiler.setVirtualFileSystem(Files);
    Compiler.createDiagnostics(&Collector, /*ShouldOwnClient=*/false);
    // A header that cannot be read is no worse than one that is missing.
    for (diag::kind ID : std::initializer_list<diag::kind>{
             diag::err_cannot_open_file, diag::err_pp_error_opening_file,
             diag::err_unsupported_bom})
      Compiler.getDiagnostics().setSeverity(ID, diag::Severity::Error, {});
    Collector.watch(Compiler);

    bool Retrying = false;
    std::vector<ParseProblem> Missing;
    auto Finish = [&](ASTContext &Context) {
      if (Collector.Fatal)
        return;
      Retrying = !IsLast && adoptCures(Collector.Errors, !Missing.empty());
      if (!Retrying)
        finish(Context, Collector.Errors, Missing);
    };
    Action Parsing(Finish, Missing);
    Compiler.ExecuteAction(Parsing);
    if (Result || Retrying)
      return Error::success();
  }

  if (Collector.Fatal)
    return refuse(*Collector.Fatal);
  if (!Collector.Errors.empty())
    return refuse(Collector.Errors.front().Problem);
  return llvm::createStringError("cannot analyse '" + Work.File +
                                 "': Clang does not accept its command");
}

Expected<ParseResult> FileParser::run() {
  auto Source = readTextFile(Work.File);
  if (!Source)
    return Source.takeError();
  for (unsigned Attempt = 1; !Result; ++Attempt)
    if (Error Failure = attempt(Attempt == MaxAttempts))
      return Failure;
  Result->IsEmpty = withoutByteOrderMark((*Source)->getBuffer()).trim().empty();
  return std::move(*Result);
}

Expected<ParseResult> parse(const Job &Work, ASTCallback Analyse) {
  // Clang and the lowering both recurse as deeply as the source nests.
  std::optional<Expected<ParseResult>> Result;
  llvm::thread Worker(std::optional<unsigned>(StackBytes),
                      [&] { Result.emplace(FileParser(Work, Analyse).run()); });
  Worker.join();
  return std::move(*Result);
}

} // namespace cudalint::frontend
