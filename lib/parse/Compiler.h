//===- Compiler.h - Sets Clang up for a job ---------------------*- C++ -*-===//
//
// Parsing and precompiling must agree in every setting, so both start here.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_COMPILER_H
#define CUDALINT_PARSE_COMPILER_H

#include "project/Job.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace clang {
class CompilerInstance;
class DiagnosticConsumer;
} // namespace clang
namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace cudalint::parse {

/// Reads \p Disk in nvcc's dialect. Returns null if Clang does not accept the
/// command, which it tells \p Diagnostics.
llvm::Expected<std::unique_ptr<clang::CompilerInstance>>
createCompiler(const project::Job &Work,
               llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
               clang::DiagnosticConsumer &Diagnostics);

/// Whether the headers that \p Compiler finds depend on its working folder.
bool searchesRelativePaths(const clang::CompilerInstance &Compiler);

/// Clang and the lowering both recurse as deeply as the source nests.
void runOnLargeStack(llvm::function_ref<void()> Task);

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_COMPILER_H
