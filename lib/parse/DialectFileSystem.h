//===- DialectFileSystem.h - Respells what Clang cannot lex -----*- C++ -*-===//
//
// A few spellings that nvcc accepts cannot be cured by a flag or a header. They
// are respelled as the file is read, and every other byte keeps its offset.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_DIALECTFILESYSTEM_H
#define CUDALINT_PARSE_DIALECTFILESYSTEM_H

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <optional>
#include <string>

namespace cudalint::parse {

/// Joins the spaced chevrons of `kernel << <1, 2 >> > ()`, makes a comment of a
/// notebook's `%%cuda` line, and keeps a comment that ends in a double-byte
/// character from swallowing the next line. Returns text of the same length, or
/// nothing if there is nothing to change.
std::optional<std::string> respellForClang(llvm::StringRef Source);

/// A view of \p Base in which source files have been through respellForClang.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
createDialectFileSystem(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Base);

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_DIALECTFILESYSTEM_H
