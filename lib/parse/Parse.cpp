#include "parse/Parse.h"
#include "parse/Compiler.h"
#include "parse/Cures.h"
#include "parse/ErrorCollector.h"
#include "parse/HostCompiler.h"
#include "parse/LibraryCode.h"
#include "parse/StandIns.h"
#include "parse/SwitchedOff.h"
#include "support/TextFile.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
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
                                  ("header '" + Name + "' was not found").str(),
                                  NameRange.getBegin(), Sources));
    Missing.back().Name = Name;
  }

private:
  const SourceManager &Sources;
  std::vector<ParseProblem> &Missing;
  llvm::StringSet<> Seen;
};

/// One parse of a file, and what it meets besides errors.
struct Attempt {
  /// The file must start with this, or nothing is parsed.
  StringRef Skipped;
  /// Null if undeclared names are to be errors.
  IntrusiveRefCntPtr<StandIns> Unknowns = nullptr;
  std::vector<ParseProblem> MissingHeaders;
};

class Consumer : public SemaConsumer {
public:
  Consumer(CompilerInstance &Compiler, Attempt &This,
           llvm::function_ref<void(ASTContext &)> Finish)
      : Compiler(Compiler), This(This), Finish(Finish) {}

  void InitializeSema(Sema &Analysis) override {
    if (This.Unknowns)
      Analysis.addExternalSource(This.Unknowns);
  }

  bool shouldSkipFunctionBody(Decl *Function) override {
    return canSkipBody(*Function);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) override {
    cancelNeedlessInstantiation(*Function, Compiler.getSema());
  }

  void HandleTranslationUnit(ASTContext &Context) override { Finish(Context); }

private:
  CompilerInstance &Compiler;
  Attempt &This;
  llvm::function_ref<void(ASTContext &)> Finish;
};

class Action : public ASTFrontendAction {
public:
  Action(Attempt &This, std::string &SwitchedOffBy,
         llvm::function_ref<void(ASTContext &)> Finish)
      : This(This), SwitchedOffBy(SwitchedOffBy), Finish(Finish) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    const SourceManager &Sources = Compiler.getSourceManager();
    if (!Sources.getBufferData(Sources.getMainFileID())
             .starts_with(This.Skipped))
      return nullptr;
    Preprocessor &Tokens = Compiler.getPreprocessor();
    Tokens.setSkipMainFilePreamble(This.Skipped.size(), /*StartOfLine=*/false);
    poseAsHostCompiler(Tokens);
    watchForSwitchedOffCode(Tokens, SwitchedOffBy);
    Tokens.addPPCallbacks(
        std::make_unique<MissingHeaderRecorder>(Sources, This.MissingHeaders));
    return std::make_unique<Consumer>(Compiler, This, Finish);
  }

private:
  Attempt &This;
  std::string &SwitchedOffBy;
  llvm::function_ref<void(ASTContext &)> Finish;
};

/// Parses a file, and again for as long as its errors suggest a cure.
class FileParser {
public:
  FileParser(const project::Job &Work, ASTCallback Analyse,
             const ParseOptions &Options)
      : Work(Work), Analyse(Analyse), Options(Options) {}

  Expected<ParseResult> run();

private:
  IntrusiveRefCntPtr<llvm::vfs::OverlayFileSystem> files() const;
  bool attemptFromPreamble(bool IsLast);
  Error attempt(bool IsLast);
  bool execute(CompilerInstance &Compiler, ErrorCollector &Collector,
               StringRef Skipped, bool IsLast);
  void finish(ASTContext &Context, ArrayRef<ParseError> Errors,
              std::vector<ParseProblem> Missing);
  Error refuse(const ParseProblem &Cause) const;

  const project::Job &Work;
  ASTCallback Analyse;
  const ParseOptions &Options;
  Cures Cured;
  std::optional<ParseResult> Result;
};

} // namespace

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
    if (Seen.insert(Problem.File + ":" + llvm::utostr(Problem.Offset)).second &&
        (Problem.Name.empty() || Seen.insert(Problem.Name).second))
      Problems.push_back(Problem);
  };
  llvm::for_each(Cured.hidden(), Report);

  std::vector<SourceLocation> Faults, Dropped;
  for (const ParseError &Failure : Errors) {
    if (Failure.IsReal) {
      Report(Failure.Problem);
      Faults.push_back(Failure.Location);
    }
    if (Failure.DropsCode && Failure.Location.isValid())
      Dropped.push_back(Failure.Location);
  }
  const SourceManager &Sources = Context.getSourceManager();
  int Shift = 0;
  for (const Splice &Each : Cured.splices()) {
    Shift += int(Each.Text.size()) - int(Each.Length);
    Faults.push_back(Sources.getComposedLoc(
        Sources.getMainFileID(), Each.Offset + Each.Length + Shift - 1));
  }
  acceptMain(Context);
  if (Context.getExternalSource())
    hidePreamble(Context);
  if (!Problems.empty())
    Result->Lost = countLosses(Context, Faults);
  Result->Splices = Cured.splices();
  Result->MacroUses = findMacroUses(Sources);
  Analyse(Context, Dropped);
}

Error FileParser::refuse(const ParseProblem &Cause) const {
  std::string Place;
  if (!Cause.File.empty())
    Place = Cause.File + ":" + llvm::utostr(Cause.Line) + ": ";
  return llvm::createStringError("cannot analyse '" + Work.File +
                                 "': " + Place + Cause.Message);
}

IntrusiveRefCntPtr<llvm::vfs::OverlayFileSystem> FileParser::files() const {
  IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk =
      Options.Seen ? createObservedFileSystem(*Options.Seen)
                   : llvm::vfs::createPhysicalFileSystem();
  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(Disk);
  if (Work.Unsaved.empty())
    return Files;
  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const project::UnsavedFile &Each : Work.Unsaved)
    Memory->addFileNoOwn(Each.Path, 0, {Each.Text, Each.Path});
  Files->pushOverlay(Memory);
  return Files;
}

/// Returns whether there is now a result, or a cure to try.
bool FileParser::execute(CompilerInstance &Compiler, ErrorCollector &Collector,
                         StringRef Skipped, bool IsLast) {
  Cured.apply(Compiler.getInvocation());
  Collector.watch(Compiler);
  Attempt This{Skipped};
  if (const NameUses *Uses = Cured.nameUses())
    This.Unknowns = llvm::makeIntrusiveRefCnt<StandIns>(*Uses);
  bool Retrying = false;
  auto Finish = [&](ASTContext &Context) {
    if (Collector.Fatal)
      return;
    std::vector<ParseError> Errors;
    if (This.Unknowns)
      for (const auto &[Name, Where] : This.Unknowns->supplied())
        Errors.push_back(makeUnknownNameError(Name, Where, Compiler.getSema()));
    llvm::append_range(Errors, Collector.Errors);
    for (ParseError &Each : Errors)
      if (Each.Problem.File == Work.File)
        Each.Problem.Offset =
            offsetBeforeSplices(Each.Problem.Offset, Cured.splices());

    Retrying = !IsLast && Cured.adopt(Errors, !This.MissingHeaders.empty(),
                                      Compiler.getPreprocessor());
    if (Retrying)
      return;
    finish(Context, Errors, This.MissingHeaders);
    Compiler.getFrontendOpts().DisableFree = Options.LeakAST;
  };
  std::string SwitchedOffBy;
  Action Parsing(This, SwitchedOffBy, Finish);
  Compiler.ExecuteAction(Parsing);
  if (Result)
    Result->SwitchedOffBy = std::move(SwitchedOffBy);
  return Result || Retrying;
}

/// Stands in for an attempt, unless it returns false.
bool FileParser::attemptFromPreamble(bool IsLast) {
  if (!Options.Start || Options.Precompiled.empty() || Cured.changesLanguage())
    return false;
  IntrusiveRefCntPtr<llvm::vfs::OverlayFileSystem> Files = files();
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
      execute(*Compiler, Collector, Options.Start->Replaced, IsLast);
  if (Result)
    Result->UsedPrecompiled = true;
  return Succeeded;
}

Error FileParser::attempt(bool IsLast) {
  ErrorCollector Collector;
  std::unique_ptr<CompilerInstance> Compiler;
  if (Error Failure =
          createCompiler(Work, files(), Collector).moveInto(Compiler))
    return Failure;
  if (Compiler && execute(*Compiler, Collector, /*Skipped=*/"", IsLast))
    return Error::success();

  if (Collector.Fatal)
    return refuse(*Collector.Fatal);
  if (!Collector.Errors.empty())
    return refuse(Collector.Errors.front().Problem);
  return llvm::createStringError("cannot analyse '" + Work.File +
                                 "': Clang does not accept its command");
}

Expected<ParseResult> FileParser::run() {
  auto Source = project::readSource(Work);
  if (!Source)
    return Source.takeError();
  for (unsigned Count = 1; !Result; ++Count)
    if (const bool IsLast = Count == MaxAttempts; !attemptFromPreamble(IsLast))
      if (Error Failure = attempt(IsLast))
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
