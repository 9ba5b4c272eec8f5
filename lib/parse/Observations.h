//===- Observations.h - What a parse saw of the disk ------------*- C++ -*-===//
//
// A parse depends on the files that it read, and just as much on those that it
// looked for in vain: a new header can hide an old one. While all of that stays
// as it was, so does the result.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_OBSERVATIONS_H
#define CUDALINT_PARSE_OBSERVATIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <optional>
#include <tuple>
#include <vector>

namespace cudalint::parse {

struct Observation {
  /// Unstable is never seen again: a pipe, or a file that changed in mid-parse.
  enum class Kind { Absent, Folder, File, Variable, Unstable };

  /// Absolute, and otherwise as it was asked for; or the name of a variable of
  /// the environment.
  std::string Path;
  Kind Is = Kind::Absent;
  /// A hash of a file's bytes or a folder's names, or 0 if they were not read.
  uint64_t Contents = 0;
  /// The same for all names of one file, which "#pragma once" can tell.
  uint64_t Identity = 0;
  /// A hash of the identity, the size and the times. While it is the same, the
  /// file need not be read again. It is 0 if the file was too new for that.
  uint64_t Stamp = 0;

  friend auto membersOf(Observation &X) {
    return std::tie(X.Path, X.Is, X.Contents, X.Identity, X.Stamp);
  }
};

using Observations = std::vector<Observation>;

/// The real file system, which adds to \p Seen whatever it is asked, and the
/// variables that change where Clang searches.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
createObservedFileSystem(Observations &Seen);

/// Looks at each path once, however many parses have seen it.
class ObservationChecker {
public:
  bool stillHold(llvm::ArrayRef<Observation> Seen);

private:
  llvm::StringMap<Observation> Present;
};

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_OBSERVATIONS_H
