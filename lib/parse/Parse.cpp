#include "parse/Parse.h"
#include "parse/Compiler.h"
#include "parse/ErrorCollector.h"
#include "parse/HostCompiler.h"
#include "parse/LibraryCode.h"
#include "support/TextFile.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;
using llvm::Error;
using llvm::Expected;

namespace cudalint::parse {
namespace {

constexpr unsigned MaxAttempts = 4;
constexpr StringRef PrecompiledName = "/cudalint/preamble.pch";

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
  Consumer(CompilerInstance &Compiler,
           llvm::function_ref<void(ASTContext &)> Finish)
      : Compiler(Compiler), Finish(Finish) {}

  bool shouldSkipFunctionBody(Decl *Function) override {
    return canSkipBody(*Function);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) override {
    cancelNeedlessInstantiation(*Function, Compiler.getSema());
  }

  void HandleTranslationUnit(ASTContext &Context) override { Finish(Context); }

private:
  CompilerInstance &Compiler;
  llvm::function_ref<void(ASTContext &)> Finish;
};

class Action : public ASTFrontendAction {
public:
  /// The file must start with \p Skipped, or nothing is parsed.
  Action(llvm::function_ref<void(ASTContext &)> Finish,
         std::vector<ParseProblem> &Missing, StringRef Skipped)
      : Finish(Finish), Missing(Missing), Skipped(Skipped) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    const SourceManager &Sources = Compiler.getSourceManager();
    if (!Sources.getBufferData(Sources.getMainFileID()).starts_with(Skipped))
      return nullptr;
    Preprocessor &Tokens = Compiler.getPreprocessor();
    Tokens.setSkipMainFilePreamble(Skipped.size(), /*StartOfLine=*/false);
    poseAsHostCompiler(Tokens);
    Tokens.addPPCallbacks(
        std::make_unique<MissingHeaderRecorder>(Sources, Missing));
    return std::make_unique<Consumer>(Compiler, Finish);
  }

private:
  llvm::function_ref<void(ASTContext &)> Finish;
  std::vector<ParseProblem> &Missing;
  StringRef Skipped;
};

/// Parses a file, and again for as long as its errors suggest a cure.
class FileParser {
public:
  FileParser(const project::Job &Work, ASTCallback Analyse,
             const ParseOptions &Options)
      : Work(Work), Analyse(Analyse), Options(Options) {}

  Expected<ParseResult> run();

private:
  IntrusiveRefCntPtr<llvm::vfs::FileSystem> disk() const;
  bool attemptFromPreamble();
  Error attempt(bool IsLast);
  bool execute(CompilerInstance &Compiler, ErrorCollector &Collector,
               StringRef Skipped, bool IsLast);
  void applyCures(CompilerInvocation &Invocation) const;
  bool adoptCures(ArrayRef<ParseError> Errors, bool LacksHeaders);
  void finish(ASTContext &Context, ArrayRef<ParseError> Errors,
              std::vector<ParseProblem> Missing);
  Error refuse(const ParseProblem &Cause) const;

  const project::Job &Work;
  ASTCallback Analyse;
  const ParseOptions &Options;
  std::vector<std::string> Repairs;
  /// The errors that the repairs hide. The file is broken all the same.
  std::vector<ParseProblem> Repaired;
  bool DelayTemplates = false;
  std::optional<ParseResult> Result;
};

} // namespace

void FileParser::applyCures(CompilerInvocation &Invocation) const {
  if (DelayTemplates)
    Invocation.getLangOpts().DelayedTemplateParsing = true;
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
  for (Decl *Declaration : Context.getTranslationUnitDecl()->noload_decls())
    if (auto *Function = dyn_cast<FunctionDecl>(Declaration);
        Function && Function->isMain() &&
        llvm::none_of(Function->parameters(),
                      std::mem_fn(&Decl::isInvalidDecl)))
      Function->setInvalidDecl(false);
}

/// A preamble holds only library code, which a traversal would load in vain.
static void hidePreamble(ASTContext &Context) {
  std::vector<Decl *> Parsed;
  for (Decl *Declaration : Context.getTranslationUnitDecl()->noload_decls())
    if (!Declaration->isFromASTFile())
      Parsed.push_back(Declaration);
  Context.setTraversalScope(Parsed);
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
  if (Context.getExternalSource())
    hidePreamble(Context);
  Analyse(Context, Dropped);
}

Error FileParser::refuse(const ParseProblem &Cause) const {
  std::string Place;
  if (!Cause.File.empty())
    Place = Cause.File + ":" + llvm::utostr(Cause.Line) + ": ";
  return llvm::createStringError("cannot analyse '" + Work.File +
                                 "': " + Place + Cause.Message);
}

IntrusiveRefCntPtr<llvm::vfs::FileSystem> FileParser::disk() const {
  if (Options.Seen)
    return createObservedFileSystem(*Options.Seen);
  return llvm::vfs::createPhysicalFileSystem();
}

/// Returns whether there is now a result, or a cure to try.
bool FileParser::execute(CompilerInstance &Compiler, ErrorCollector &Collector,
                         StringRef Skipped, bool IsLast) {
  Collector.watch(Compiler);
  bool Retrying = false;
  std::vector<ParseProblem> Missing;
  auto Finish = [&](ASTContext &Context) {
    if (Collector.Fatal)
      return;
    Retrying = !IsLast && adoptCures(Collector.Errors, !Missing.empty());
    if (Retrying)
      return;
    finish(Context, Collector.Errors, Missing);
    Compiler.getFrontendOpts().DisableFree = Options.LeakAST;
  };
  Action Parsing(Finish, Missing, Skipped);
  Compiler.ExecuteAction(Parsing);
  return Result || Retrying;
}

/// Stands in for the first attempt, unless it returns false.
bool FileParser::attemptFromPreamble() {
  if (!Options.Start || Options.Precompiled.empty())
    return false;
  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(disk());
  if (llvm::any_of(Options.Start->MustBeAbsent,
                   [&](StringRef Path) { return Files->exists(Path); }))
    return false;
  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Memory->addFileNoOwn(PrecompiledName, 0,
                       {Options.Precompiled, PrecompiledName});
  Files->pushOverlay(Memory);

  ErrorCollector Collector;
  std::unique_ptr<CompilerInstance> Compiler;
  if (errorToBool(createCompiler(Work, Files, Collector).moveInto(Compiler)) ||
      !Compiler || searchesRelativePaths(*Compiler))
    return false;
  Compiler->getPreprocessorOpts().ImplicitPCHInclude = PrecompiledName;
  bool Succeeded =
      execute(*Compiler, Collector, Options.Start->Replaced, /*IsLast=*/false);
  if (Result)
    Result->UsedPrecompiled = true;
  return Succeeded;
}

Error FileParser::attempt(bool IsLast) {
  ErrorCollector Collector;
  std::unique_ptr<CompilerInstance> Compiler;
  if (Error Failure =
          createCompiler(Work, disk(), Collector).moveInto(Compiler))
    return Failure;
  if (Compiler) {
    applyCures(Compiler->getInvocation());
    if (execute(*Compiler, Collector, /*Skipped=*/"", IsLast))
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
  for (unsigned Attempt = attemptFromPreamble() ? 2 : 1; !Result; ++Attempt)
    if (Error Failure = attempt(Attempt == MaxAttempts))
      return Failure;
  Result->IsEmpty = withoutByteOrderMark((*Source)->getBuffer()).trim().empty();
  return std::move(*Result);
}

Expected<ParseResult> parse(const project::Job &Work, ASTCallback Analyse,
                            const ParseOptions &Options) {
  std::optional<Expected<ParseResult>> Result;
  runOnLargeStack(
      [&] { Result.emplace(FileParser(Work, Analyse, Options).run()); });
  return std::move(*Result);
}

} // namespace cudalint::parse
