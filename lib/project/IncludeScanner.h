//===- IncludeScanner.h - A quick look at a file and its headers *- C++ -*-===//
//
// Lexes without preprocessing, to learn what must be known before parsing:
// whether a file uses CUDA, which headers it lacks, which dialect it needs.
// Conditional directives are ignored, so it errs towards seeing too much.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PROJECT_INCLUDESCANNER_H
#define CUDALINT_PROJECT_INCLUDESCANNER_H

#include "flags/Flags.h"
#include "project/Job.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cudalint::project {

struct Include {
  std::string Name;
  bool IsAngled = false;
};

struct SourceTraits {
  /// Mentions the CUDA API or one of its headers.
  bool UsesCuda = false;
  /// Defines or launches a kernel.
  bool HasCudaSyntax = false;
  bool UsesTextureReferences = false;
  /// Has a type of its own named "texture" or "surface".
  bool DeclaresTextureType = false;
  /// Includes Thrust, CUB or libcu++.
  bool UsesCccl = false;
  /// Includes a header of PyTorch or of Python.
  bool UsesPython = false;
  /// Includes a header that comes with GCC and not with Clang.
  bool UsesGccHeaders = false;

  /// Names a function or a header of CUDA's, or of HIP's.
  bool NamesCuda = false;
  bool NamesHip = false;

  /// HIP's kernels look like CUDA's, and portable code names both.
  bool isHip() const { return NamesHip && !NamesCuda; }
  SourceTraits &operator|=(const SourceTraits &Other);
};

struct ScannedFile {
  std::vector<Include> Includes;
  SourceTraits Traits;
};

/// A file together with the project's headers that it reaches.
struct ScannedUnit {
  llvm::StringSet<> Headers;
  SourceTraits Traits;
};

/// Whether a function of this name belongs to CUDA or one of its libraries.
bool isCudaFunctionName(llvm::StringRef Name);

/// Remembers what it has read, so that each header is scanned once.
class IncludeScanner {
public:
  /// Is given a header that is not in the project's folders, and may return
  /// one more folder to search.
  using Fallback =
      llvm::function_ref<std::optional<std::string>(const Include &)>;

  IncludeScanner() = default;
  /// Sees \p Unsaved in place of the disk.
  explicit IncludeScanner(llvm::ArrayRef<UnsavedFile> Unsaved);

  /// An unreadable file has no traits and no includes.
  const ScannedFile &scanFile(llvm::StringRef Path);

  ScannedUnit scanUnit(llvm::StringRef Path, const flags::Flags &Search,
                       Fallback FindElsewhere = nullptr);

private:
  /// The path of \p Name in \p Folder, or an empty one.
  llvm::StringRef lookUp(llvm::StringRef Folder, llvm::StringRef Name);

  llvm::StringMap<ScannedFile> Files;
  llvm::StringMap<std::string> Lookups;
  llvm::StringSet<> UnsavedPaths;
};

} // namespace cudalint::project

#endif // CUDALINT_PROJECT_INCLUDESCANNER_H
