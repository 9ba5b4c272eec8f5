//===- Commands.h - Compile commands for the editor -------------*- C++ -*-===//
//
// Gives clangd, for a CUDA file, the command that cuda-memcheck-lint would use.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CUDA_MEMCHECK_CLANGD_COMMANDS_H
#define CUDALINT_CUDA_MEMCHECK_CLANGD_COMMANDS_H

#include "project/Resources.h"
#include "clang/Tooling/CompilationDatabase.h"

namespace cudalint::editor {

/// Replaces the command that clangd found or guessed for \p File, unless the
/// file has nothing to do with CUDA. Thread-safe.
llvm::Error adaptCommand(clang::tooling::CompileCommand &Command,
                         llvm::StringRef File,
                         const project::Resources &Installed);

} // namespace cudalint::editor

#endif // CUDALINT_CUDA_MEMCHECK_CLANGD_COMMANDS_H
