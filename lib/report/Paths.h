//===- Paths.h - Paths as users see them ------------------------*- C++ -*-===//
//
// Findings hold real, absolute paths. Reports hold relative ones.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_PATHS_H
#define CUDALINT_REPORT_PATHS_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudalint::report {

/// The absolute path without symbolic links, as far as the file exists.
std::string realPath(llvm::StringRef Path);

/// The way from the folder \p Root to \p Path, both of them real paths.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Root);

bool isInside(llvm::StringRef Path, llvm::StringRef Root);

} // namespace cudalint::report

#endif // CUDALINT_REPORT_PATHS_H
