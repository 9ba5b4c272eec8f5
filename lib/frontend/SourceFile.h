//===- SourceFile.h - Reads text files, or says why not ---------*- C++ -*-===//
//
// Everything that the frontend reads comes through here, so that binary, UTF-16
// and oversized files are refused in the same words.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_SOURCEFILE_H
#define CUDALINT_FRONTEND_SOURCEFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <optional>

namespace cudalint::frontend {

inline constexpr unsigned MaxSourceMebibytes = 64;

enum class Language { C, Cxx, Cuda };

/// The language that a file's name implies. A header or an unfamiliar name
/// implies none.
std::optional<Language> languageOfSource(llvm::StringRef Path);

bool isHeader(llvm::StringRef Path);

/// Reads a regular file of text in any encoding that extends ASCII.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readTextFile(llvm::StringRef Path, unsigned MaxMebibytes = MaxSourceMebibytes);

llvm::StringRef withoutByteOrderMark(llvm::StringRef Text);

} // namespace cudalint::frontend

#endif // CUDALINT_FRONTEND_SOURCEFILE_H
