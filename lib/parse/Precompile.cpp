#include "parse/Precompile.h"
#include "parse/Compiler.h"
#include "parse/LibraryCode.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;

namespace cudalint::parse {
namespace {

constexpr StringRef SourceName = "/cudalint/preamble.h";

class UserHeaderWatch : public PPCallbacks {
public:
  UserHeaderWatch(const SourceManager &Sources, bool &Found)
      : Sources(Sources), Found(Found) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    Found |= Reason == LexedFileChangeReason::EnterFile &&
             !SrcMgr::isSystem(Kind) && File != Sources.getMainFileID() &&
             Sources.getFileEntryRefForID(File);
  }

private:
  const SourceManager &Sources;
  bool &Found;
};

class Generator : public PCHGenerator {
public:
  Generator(CompilerInstance &Compiler, std::shared_ptr<PCHBuffer> Output)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(),
                     /*OutputFile=*/"", /*isysroot=*/"", std::move(Output),
                     Compiler.getCodeGenOpts(), /*Extensions=*/{},
                     /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false),
        Compiler(Compiler) {}

  bool shouldSkipFunctionBody(Decl *Function) override {
    return canSkipBody(*Function);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) override {
    cancelNeedlessInstantiation(*Function, Compiler.getSema());
  }

private:
  CompilerInstance &Compiler;
};

class Action : public ASTFrontendAction {
public:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<UserHeaderWatch>(
        Compiler.getSourceManager(), HasUserHeader));
    return std::make_unique<Generator>(Compiler, Output);
  }

  std::shared_ptr<PCHBuffer> Output = std::make_shared<PCHBuffer>();
  bool HasUserHeader = false;
};

} // namespace

static std::string generate(const Preamble &Start, Observations &Seen) {
  // No file's own folder may have a say in what is shared.
  project::Job Work{SourceName.str(), "/", Start.Command};
  Work.CommandLine.push_back(Work.File);
  // Clang would not search a folder that does not exist.
  auto StandIn = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  StandIn->addFile(StandInFolder, 0, llvm::MemoryBuffer::getMemBuffer(""), {},
                   {}, llvm::sys::fs::file_type::directory_file);
  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      createObservedFileSystem(Seen));
  Files->pushOverlay(StandIn);

  DiagnosticConsumer Counter;
  std::unique_ptr<CompilerInstance> Compiler;
  if (errorToBool(createCompiler(Work, Files, Counter).moveInto(Compiler)) ||
      !Compiler || searchesRelativePaths(*Compiler))
    return {};

  PreprocessorOptions &Preprocessing = Compiler->getPreprocessorOpts();
  std::vector<std::string> &Forced = Preprocessing.Includes;
  auto FirstOfUser = llvm::find_if_not(Forced, isInjected);
  // What the user includes by force must come before the file's own headers.
  if (!Preprocessing.MacroIncludes.empty() ||
      (FirstOfUser != Forced.end() && !Start.Includes.empty()))
    return {};
  Forced.erase(FirstOfUser, Forced.end());
  Preprocessing.addRemappedFile(
      SourceName,
      llvm::MemoryBuffer::getMemBufferCopy(Start.Includes, SourceName)
          .release());

  Counter.clear(); // What Clang says of the command, it says in each parse too.
  Action Precompiling;
  Compiler->ExecuteAction(Precompiling);
  const PCHBuffer &Output = *Precompiling.Output;
  if (!Output.IsComplete || Precompiling.HasUserHeader ||
      Counter.getNumErrors() + Counter.getNumWarnings() != 0)
    return {};
  return {Output.Data.data(), Output.Data.size()};
}

std::string precompile(const Preamble &Start, Observations &Seen) {
  std::string Bytes;
  runOnLargeStack([&] { Bytes = generate(Start, Seen); });
  return Bytes;
}

} // namespace cudalint::parse
