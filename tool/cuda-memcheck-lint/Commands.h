//===- Commands.h - What cuda-memcheck-lint can be asked --------*- C++ -*-===//
//
// Each command prints its own output. main prints the error, if there is one.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_TOOL_COMMANDS_H
#define CUDALINT_TOOL_COMMANDS_H

#include "CommandLine.h"

namespace cudalint::tool {

// Queries.cpp
llvm::Error listChecks(const CommandLine &Options);
void listOptions();
llvm::Error explain(llvm::StringRef Check);
llvm::Error printTidyModule(llvm::StringRef Executable);

// Project.cpp
llvm::Expected<project::Plan> plan(project::ProjectOptions Project,
                                   llvm::StringRef Executable);
llvm::Error exportCommands(const CommandLine &Options,
                           llvm::StringRef Executable);

// Lint.cpp
llvm::Expected<ExitStatus> lint(const CommandLine &Options,
                                llvm::StringRef Executable);

} // namespace cudalint::tool

#endif // CUDALINT_TOOL_COMMANDS_H
