//===- Leniency.h - Errors that nvcc does not raise -------------*- C++ -*-===//
//
// In the editor these become warnings: the code builds, but Clang may have
// misread it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CUDA_MEMCHECK_CLANGD_LENIENCY_H
#define CUDALINT_CUDA_MEMCHECK_CLANGD_LENIENCY_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cudalint::editor {

void softenClangOnlyErrors(clang::CompilerInstance &Compiler);

} // namespace cudalint::editor

#endif // CUDALINT_CUDA_MEMCHECK_CLANGD_LENIENCY_H
