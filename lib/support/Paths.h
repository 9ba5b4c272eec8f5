//===- Paths.h - Small path operations --------------------------*- C++ -*-===//
//
// Paths are kept absolute and free of dots, so that they can be compared as
// strings. Two paths name one file if their real paths are equal.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SUPPORT_PATHS_H
#define CUDALINT_SUPPORT_PATHS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudalint {

/// \p Path made absolute from \p Base, without its dots.
std::string resolvePath(llvm::StringRef Base, llvm::StringRef Path);

/// \p Path made absolute from the current directory, without its dots.
std::string absolutePath(llvm::StringRef Path);

/// The absolute path without symbolic links, as far as the file exists.
std::string realPath(llvm::StringRef Path);

/// The way from the folder \p Root to \p Path, both of them real paths.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Root);

/// \p Path as a URI spells it.
std::string percentEncode(llvm::StringRef Path);

/// Whether \p Path is \p Folder or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// The deepest folder or file that both paths are within.
llvm::StringRef commonAncestor(llvm::StringRef A, llvm::StringRef B);

/// The sorted paths of the folders in \p Folder; none if it cannot be read.
std::vector<std::string> subfolders(llvm::StringRef Folder);

} // namespace cudalint

#endif // CUDALINT_SUPPORT_PATHS_H
