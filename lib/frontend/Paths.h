//===- Paths.h - Small path operations --------------------------*- C++ -*-===//
//
// The frontend keeps paths absolute and free of dots, so that they can be
// compared as strings.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PATHS_H
#define CUDALINT_FRONTEND_PATHS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudalint::frontend {

/// \p Path made absolute from \p Base, without its dots.
std::string resolvePath(llvm::StringRef Base, llvm::StringRef Path);

/// \p Path made absolute from the current directory, without its dots.
std::string absolutePath(llvm::StringRef Path);

/// \p Path with its links followed, or just absolute if it does not exist.
std::string realPath(llvm::StringRef Path);

/// Whether \p Path is \p Folder or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// The deepest folder or file that both paths are within.
llvm::StringRef commonAncestor(llvm::StringRef A, llvm::StringRef B);

/// The sorted paths of the folders in \p Folder; none if it cannot be read.
std::vector<std::string> subfolders(llvm::StringRef Folder);

} // namespace cudalint::frontend

#endif // CUDALINT_FRONTEND_PATHS_H
