#include "parse/Compiler.h"
#include "parse/DialectFileSystem.h"
#include "support/TimeTrace.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/thread.h"

using namespace clang;

namespace cudalint::parse {

constexpr unsigned MaxErrors = 10000;
constexpr unsigned StackBytes = 512 << 20;

static void configure(CompilerInvocation &Invocation) {
  Invocation.getFrontendOpts().DisableFree = false;
  Invocation.getFrontendOpts().SkipFunctionBodies = true;
  // A guess at what a misspelt name means could lead to a false finding.
  Invocation.getLangOpts().SpellChecking = false;
  // Through __TIME__, a result could depend on the clock.
  Invocation.getPreprocessorOpts().SourceDateEpoch = 0;

  DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();
  Diagnostics.ErrorLimit = MaxErrors;
  Diagnostics.ShowCarets = false; // Or Clang prints a count of the errors.
  Diagnostics.Warnings = {"no-everything", "implicit-function-declaration",
                          "no-error=implicit-function-declaration"};
}

llvm::Expected<std::unique_ptr<CompilerInstance>>
createCompiler(const project::Job &Work,
               IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
               DiagnosticConsumer &Diagnostics) {
  IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files =
      createDialectFileSystem(std::move(Disk));
  if (std::error_code Failure =
          Files->setCurrentWorkingDirectory(Work.Directory))
    return llvm::createStringError("cannot enter '" + Work.Directory +
                                   "': " + Failure.message());

  DiagnosticOptions DriverDiagnostics;
  CreateInvocationOptions Options;
  Options.VFS = Files;
  Options.Diags = CompilerInstance::createDiagnostics(
      *Files, DriverDiagnostics, &Diagnostics, /*ShouldOwnClient=*/false);
  std::vector<const char *> Arguments;
  for (const std::string &Argument : Work.CommandLine)
    Arguments.push_back(Argument.c_str());
  std::shared_ptr<CompilerInvocation> Invocation =
      createInvocation(Arguments, Options);
  if (!Invocation)
    return nullptr;

  configure(*Invocation);
  auto Compiler = std::make_unique<CompilerInstance>(Invocation);
  Compiler->setVirtualFileSystem(Files);
  Compiler->createDiagnostics(&Diagnostics, /*ShouldOwnClient=*/false);
  // A header that cannot be read is no worse than one that is missing.
  for (diag::kind ID : std::initializer_list<diag::kind>{
           diag::err_cannot_open_file, diag::err_pp_error_opening_file,
           diag::err_unsupported_bom})
    Compiler->getDiagnostics().setSeverity(ID, diag::Severity::Error, {});
  return Compiler;
}

bool searchesRelativePaths(const CompilerInstance &Compiler) {
  using llvm::sys::path::is_relative;
  const HeaderSearchOptions &Search = Compiler.getHeaderSearchOpts();
  return (!Search.Sysroot.empty() && is_relative(Search.Sysroot)) ||
         llvm::any_of(Search.UserEntries, [](const auto &Folder) {
           return is_relative(Folder.Path);
         });
}

void runOnLargeStack(llvm::function_ref<void()> Task) {
  llvm::thread(std::optional<unsigned>(StackBytes),
               [Task, IsTraced = llvm::timeTraceProfilerEnabled()] {
                 IsTraced ? traceThread(Task) : Task();
               })
      .join();
}

} // namespace cudalint::parse
