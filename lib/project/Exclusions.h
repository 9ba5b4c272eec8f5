//===- Exclusions.h - The globs of --exclude --------------------*- C++ -*-===//
//
// A glob may match a file or any folder above it, and may start at any
// component of the path.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PROJECT_EXCLUSIONS_H
#define CUDALINT_PROJECT_EXCLUSIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include <string>
#include <vector>

namespace cudalint::project {

class Exclusions {
public:
  static llvm::Expected<Exclusions> create(llvm::ArrayRef<std::string> Globs);

  /// Whether the absolute \p Path is excluded. \p Root, the top of the project,
  /// and the folders above it do not count: "test" must not exclude a whole
  /// project in /home/test.
  bool matches(llvm::StringRef Path, llvm::StringRef Root) const;

private:
  /// Holds the text that the patterns refer to.
  llvm::BumpPtrAllocator Text;
  std::vector<llvm::GlobPattern> Patterns;
};

} // namespace cudalint::project

#endif // CUDALINT_PROJECT_EXCLUSIONS_H
