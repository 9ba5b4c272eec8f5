//===- Language.h - What a file's name implies ------------------*- C++ -*-===//

#ifndef CUDALINT_FLAGS_LANGUAGE_H
#define CUDALINT_FLAGS_LANGUAGE_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cudalint::flags {

enum class Language { C, Cxx, Cuda };

/// The language that a file's name implies. A header or an unfamiliar name
/// implies none.
std::optional<Language> languageOfSource(llvm::StringRef Path);

bool isHeader(llvm::StringRef Path);

bool isNotebook(llvm::StringRef Path);

/// What a file of this name holds, if it is surely nothing that can be
/// analysed. Empty otherwise.
llvm::StringRef foreignLanguageOf(llvm::StringRef Path);

} // namespace cudalint::flags

#endif // CUDALINT_FLAGS_LANGUAGE_H
