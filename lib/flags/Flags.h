//===- Flags.h - What a compiler's flags mean for parsing -------*- C++ -*-===//
//
// Commands are translated by allow-list: a flag is kept only if it is known to
// change what the source means. Nothing in a compile database can therefore
// make us write a file or load a plug-in.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FLAGS_FLAGS_H
#define CUDALINT_FLAGS_FLAGS_H

#include "flags/Language.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <set>
#include <string>
#include <vector>

namespace cudalint::flags {

struct Flags {
  /// The compiler as the command names it, after any launcher.
  std::string Compiler;
  bool IsForNvcc = false;
  /// What nvcc's -ccbin chose.
  std::string HostCompiler;
  /// What -x chose.
  std::optional<Language> ChosenLanguage;
  /// What -std chose, for each family of languages.
  std::string CStandard;
  std::string CxxStandard;
  /// A toolkit that the flags name.
  std::string CudaPath;
  /// Absolute folders, in the order of the search.
  std::vector<std::string> QuoteFolders;
  std::vector<std::string> IncludeFolders;
  std::vector<std::string> SystemFolders;
  std::vector<std::string> ForcedIncludes;
  /// GPU architectures, as __CUDA_ARCH__ spells them.
  std::set<unsigned> Architectures;
  bool UsesOpenMP = false;
  /// Everything else that matters, spelled for Clang.
  std::vector<std::string> Others;
  /// Flags that neither nvcc nor Clang knows.
  std::vector<std::string> Unknown;
};

/// Reads a whole command of nvcc, Clang or GCC that runs in \p Directory. Like
/// nvcc, adds the flags in NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS to a
/// command of nvcc.
llvm::Expected<Flags> readCommand(llvm::ArrayRef<std::string> Command,
                                  llvm::StringRef Directory);

/// Adds flags that the user typed, which may be for any of those compilers.
llvm::Error readUserFlags(llvm::ArrayRef<std::string> Arguments,
                          llvm::StringRef Directory, Flags &Into);

bool isNvcc(llvm::StringRef Compiler);

/// Adds flags for nvcc, passing those it does not know on to readHostFlags.
/// Response files must have been expanded.
void readNvccFlags(llvm::ArrayRef<std::string> Arguments,
                   llvm::StringRef Directory, Flags &Into);

/// Adds flags for Clang or GCC. Response files must have been expanded.
void readHostFlags(llvm::ArrayRef<std::string> Arguments,
                   llvm::StringRef Directory, Flags &Into);

/// Adds the architecture that a name like "sm_90a" stands for, if it does.
void addArchitecture(llvm::StringRef Name, Flags &Into);

/// Splits the value of an nvcc option at its unquoted, unescaped commas.
std::vector<std::string> splitNvccList(llvm::StringRef List);

/// Splits text into words as a shell does.
std::vector<std::string> splitWords(llvm::StringRef Text);

} // namespace cudalint::flags

#endif // CUDALINT_FLAGS_FLAGS_H
