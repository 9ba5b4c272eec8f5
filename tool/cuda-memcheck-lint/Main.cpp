//===- Main.cpp - cuda-memcheck-lint --------------------------------------===//
//
// Picks the command, and turns its outcome into the exit status.
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "support/TextFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace cudalint;
using namespace cudalint::tool;

static Expected<ExitStatus> cleanUnless(Error Failure) {
  if (Failure)
    return Failure;
  return Clean;
}

static Expected<ExitStatus> run(int Argc, char **Argv) {
  Expected<CommandLine> Options = parseCommandLine(Argc, Argv);
  if (!Options)
    return Options.takeError();
  std::string Executable =
      sys::fs::getMainExecutable(Argv[0], reinterpret_cast<void *>(&run));

  if (Options->ListOptions) {
    listOptions();
    return Clean;
  }
  if (Options->ListChecks)
    return cleanUnless(listChecks(*Options));
  if (Options->Explain)
    return cleanUnless(explain(*Options->Explain));
  if (Options->PrintTidyModule)
    return cleanUnless(printTidyModule(Executable));
  if (Options->ExportCommands)
    return cleanUnless(exportCommands(*Options, Executable));
  return lint(*Options, Executable);
}

/// Left to the stream, a failed write would exit with the status of findings.
static Error flushOutput() {
  outs().flush();
  std::error_code Failure = outs().error();
  outs().clear_error();
  if (Failure)
    return createStringError("cannot write the output: " + Failure.message());
  return Error::success();
}

int main(int Argc, char **Argv) {
  ExitStatus Status = Incomplete;
  Error Failure = run(Argc, Argv).moveInto(Status);
  handleAllErrors(joinErrors(std::move(Failure), flushOutput()),
                  [&](const ErrorInfoBase &Reason) {
                    errs() << report::ToolName
                           << ": error: " << printable(Reason.message())
                           << '\n';
                    Status = Incomplete;
                  });
  return Status;
}
