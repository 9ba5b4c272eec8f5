//===- Main.cpp - cuda-memcheck-clangd ------------------------------------===//
//
// The real clangd, with our checks linked in. clangd has no extension point for
// what we need, and LLVM does not install its headers, so the linker's --wrap
// routes some of its calls through this file. The symbols spell out the
// signatures: if a release changes one, the link fails.
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "HeaderBodies.h"
#include "Leniency.h"
#include "Wording.h"
#include "parse/DialectFileSystem.h"
#include "tidy/Configuration.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/PrecompiledPreamble.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;

namespace clang::clangd {

int clangdMain(int Argc, char **Argv);

class CommandMangler;
struct CodeActionParams;
struct PublishDiagnosticsParams;
class SymbolIndex;

namespace remote {
/// A remote index would bring in gRPC. This is how clangd's own default build
/// does without. A null pointer needs no deleter that could free an index.
struct NoIndex {
  void operator()(SymbolIndex *) const {}
};
std::unique_ptr<SymbolIndex, NoIndex> getClient(StringRef, StringRef) {
  llvm::errs() << "cuda-memcheck-clangd cannot use a remote index\n";
  return nullptr;
}
} // namespace remote
} // namespace clang::clangd

/// Set before clangd starts, and constant after that.
static cudalint::project::Resources &installed() {
  static cudalint::project::Resources Resources;
  return Resources;
}

// Declares clangd's function as real<Name> and our replacement as wrap<Name>.
// CMakeLists.txt defines the symbols.
#define CUDALINT_WRAP(Name, Symbol, Result, ...)                               \
  Result real##Name(__VA_ARGS__) asm("__real_" Symbol);                        \
  Result wrap##Name(__VA_ARGS__) asm("__wrap_" Symbol)

using TidyProvider =
    llvm::function_ref<void(clang::tidy::ClangTidyOptions &, StringRef)>;

CUDALINT_WRAP(IsFastCheck, IS_FAST_TIDY_CHECK, std::optional<bool>, StringRef);
CUDALINT_WRAP(TidyOptions, GET_TIDY_OPTIONS_FOR_FILE,
              clang::tidy::ClangTidyOptions, TidyProvider, StringRef);
CUDALINT_WRAP(Mangle, COMMAND_MANGLER, void, const clangd::CommandMangler *,
              tooling::CompileCommand &, StringRef);
CUDALINT_WRAP(Prepare, PREPARE_COMPILER_INSTANCE,
              std::unique_ptr<CompilerInstance>,
              std::unique_ptr<CompilerInvocation>, const PrecompiledPreamble *,
              std::unique_ptr<llvm::MemoryBuffer>,
              IntrusiveRefCntPtr<llvm::vfs::FileSystem>, DiagnosticConsumer &);
CUDALINT_WRAP(BuildPreamble, BUILD_PREAMBLE, llvm::ErrorOr<PrecompiledPreamble>,
              const CompilerInvocation &, const llvm::MemoryBuffer *,
              PreambleBounds, IntrusiveRefCntPtr<DiagnosticsEngine>,
              IntrusiveRefCntPtr<llvm::vfs::FileSystem>,
              std::shared_ptr<PCHContainerOperations>, bool, StringRef,
              PreambleCallbacks &);
CUDALINT_WRAP(WritePublished, WRITE_PUBLISH_DIAGNOSTICS, llvm::json::Value,
              const clangd::PublishDiagnosticsParams &);
CUDALINT_WRAP(ReadCodeAction, READ_CODE_ACTION, bool, const llvm::json::Value &,
              clangd::CodeActionParams &, llvm::json::Path);

/// clangd silently skips a check that is not on its list of fast ones.
std::optional<bool> wrapIsFastCheck(StringRef Check) {
  return Check.starts_with("cuda-") ? true : realIsFastCheck(Check);
}

/// Our checks are on unless the configuration turns them off.
clang::tidy::ClangTidyOptions wrapTidyOptions(TidyProvider Provider,
                                              StringRef File) {
  clang::tidy::ClangTidyOptions Options = realTidyOptions(Provider, File);
  if (Provider) // There is none under --clang-tidy=false.
    Options.Checks = cudalint::tidy::withOurChecks(Options.Checks.value_or(""));
  return Options;
}

/// Runs first, so that the edits in the user's .clangd apply to our command.
void wrapMangle(const clangd::CommandMangler *Mangler,
                tooling::CompileCommand &Command, StringRef File) {
  if (llvm::Error Failure =
          cudalint::editor::adaptCommand(Command, File, installed()))
    llvm::errs() << "cuda-memcheck-clangd: " + File.str() + ": " +
                        toString(std::move(Failure)) + "\n";
  realMangle(Mangler, Command, File);
}

/// Accepts the part of nvcc's dialect that no flag or header can cure.
std::unique_ptr<CompilerInstance>
wrapPrepare(std::unique_ptr<CompilerInvocation> Invocation,
            const PrecompiledPreamble *Preamble,
            std::unique_ptr<llvm::MemoryBuffer> Text,
            IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
            DiagnosticConsumer &Diagnostics) {
  bool IsCuda = Invocation->getLangOpts().CUDA;
  if (IsCuda) {
    if (auto Respelled = cudalint::parse::respellForClang(Text->getBuffer()))
      Text = llvm::MemoryBuffer::getMemBufferCopy(*Respelled,
                                                  Text->getBufferIdentifier());
    Files = cudalint::parse::createDialectFileSystem(std::move(Files));
  }
  std::unique_ptr<CompilerInstance> Compiler =
      realPrepare(std::move(Invocation), Preamble, std::move(Text),
                  std::move(Files), Diagnostics);
  if (Compiler && IsCuda)
    cudalint::editor::softenClangOnlyErrors(*Compiler);
  return Compiler;
}

llvm::ErrorOr<PrecompiledPreamble> wrapBuildPreamble(
    const CompilerInvocation &Invocation, const llvm::MemoryBuffer *Text,
    PreambleBounds Bounds, IntrusiveRefCntPtr<DiagnosticsEngine> Diagnostics,
    IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
    std::shared_ptr<PCHContainerOperations> Containers, bool StoreInMemory,
    StringRef StoragePath, PreambleCallbacks &Callbacks) {
  if (Invocation.getLangOpts().CUDA)
    Files = cudalint::parse::createDialectFileSystem(std::move(Files));
  cudalint::editor::HeaderBodies WithBodies(Callbacks);
  return realBuildPreamble(Invocation, Text, Bounds, std::move(Diagnostics),
                           std::move(Files), std::move(Containers),
                           StoreInMemory, StoragePath, WithBodies);
}

llvm::json::Value
wrapWritePublished(const clangd::PublishDiagnosticsParams &Parameters) {
  llvm::json::Value Published = realWritePublished(Parameters);
  cudalint::editor::restoreWording(Published, installed());
  return Published;
}

bool wrapReadCodeAction(const llvm::json::Value &Received,
                        clangd::CodeActionParams &Into, llvm::json::Path Path) {
  llvm::json::Value Request = Received;
  cudalint::editor::undoWording(Request);
  return realReadCodeAction(Request, Into, Path);
}

int main(int Argc, char **Argv) {
  std::string Executable = llvm::sys::fs::getMainExecutable(
      Argv[0], reinterpret_cast<void *>(&installed));
  if (llvm::Error Failure =
          cudalint::project::findResources(Executable).moveInto(installed())) {
    llvm::errs() << "cuda-memcheck-clangd: error: "
                 << toString(std::move(Failure)) << '\n';
    return 1;
  }

  // clangd would look beside this program. The user's own flag comes later and
  // so wins.
  std::string Resources = "--resource-dir=" + installed().ClangResources;
  std::vector<char *> Arguments(Argv, Argv + Argc + 1);
  Arguments.insert(Arguments.begin() + 1, Resources.data());
  return clangd::clangdMain(Argc + 1, Arguments.data());
}
