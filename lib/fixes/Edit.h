//===- Edit.h - Changes to the user's files ---------------------*- C++ -*-===//

#ifndef CUDALINT_FIXES_EDIT_H
#define CUDALINT_FIXES_EDIT_H

#include <string>
#include <tuple>
#include <vector>

namespace cudalint {

/// The bytes [Begin, End) of a file. The caret goes on Begin.
struct FileRange {
  /// An absolute path.
  std::string File;
  unsigned Begin = 0;
  unsigned End = 0;

  friend bool operator==(const FileRange &A, const FileRange &B) {
    return std::tie(A.File, A.Begin, A.End) == std::tie(B.File, B.Begin, B.End);
  }
  friend bool operator<(const FileRange &A, const FileRange &B) {
    return std::tie(A.File, A.Begin, A.End) < std::tie(B.File, B.Begin, B.End);
  }
};

/// Replaces a range, or inserts where the range is empty. A line break in the
/// text is already spelled as the file spells it.
struct Edit {
  FileRange Range;
  std::string Text;

  friend bool operator==(const Edit &A, const Edit &B) {
    return A.Range == B.Range && A.Text == B.Text;
  }
  friend bool operator<(const Edit &A, const Edit &B) {
    return std::tie(A.Range, A.Text) < std::tie(B.Range, B.Text);
  }
};

/// Edits that are applied together or not at all. Each fix is complete by
/// itself, so two fixes may hold the same edit, which must be applied once.
using Fix = std::vector<Edit>;

} // namespace cudalint

#endif // CUDALINT_FIXES_EDIT_H
