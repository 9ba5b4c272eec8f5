//===- Wording.h - Our findings as the editor gets them ---------*- C++ -*-===//
//
// clangd capitalises each message, which misspells "cudaMalloc", and links each
// check to a page on LLVM's site.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CUDA_MEMCHECK_CLANGD_WORDING_H
#define CUDALINT_CUDA_MEMCHECK_CLANGD_WORDING_H

#include "project/Resources.h"
#include "llvm/Support/JSON.h"

namespace cudalint::editor {

/// Mends our findings in the parameters of a publishDiagnostics notification.
void restoreWording(llvm::json::Value &Published,
                    const project::Resources &Installed);

/// Capitalises them again in the parameters of a codeAction request, since
/// clangd finds a diagnostic's fixes by its message.
void undoWording(llvm::json::Value &Request);

} // namespace cudalint::editor

#endif // CUDALINT_CUDA_MEMCHECK_CLANGD_WORDING_H
