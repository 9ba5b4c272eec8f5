//===- Fixes.h - Chooses the edits to make ----------------------*- C++ -*-===//
//
// Several findings may ask for the same edit, or for edits that overlap. Each
// edit is made once, and each fix wholly or not at all.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_FIXES_H
#define CUDALINT_REPORT_FIXES_H

#include "checks/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <optional>
#include <set>

namespace cudalint::report {

enum class FixLevel {
  /// Only the fixes on warnings.
  Certain,
  /// Also the fix on a note, for a warning that has none of its own.
  WithNotes
};

/// The fix that \p Level asks for, which may be empty.
const Fix &fixOf(const Finding &F, FixLevel Level);

/// Sorts the edits of a fix and joins the insertions at one place.
Fix normalise(Fix Edits);

/// Edits that can all be made together.
class EditSet {
public:
  /// Adds a fix and returns those of its edits that are new. If it conflicts
  /// with an edit in the set, adds and returns nothing.
  std::optional<Fix> add(const Fix &Edits);

  /// The sorted edits of each file.
  std::map<std::string, std::vector<Edit>> byFile() const;

private:
  bool conflicts(const Edit &Candidate) const;

  std::set<Edit> Accepted;
};

struct FixPlan {
  EditSet Edits;
  /// For each finding, the edits that it brought to the set, or nothing if it
  /// has no fix or its fix conflicts with another.
  std::vector<std::optional<Fix>> Contributions;
  unsigned Fixed = 0;
  unsigned Conflicting = 0;
};

/// Where fixes conflict, a certain one wins, and then the earlier one.
FixPlan planFixes(llvm::ArrayRef<const Finding *> Findings, FixLevel Level);

/// Applies sorted edits to \p Text, which starts at \p Offset in its file.
std::string applyEdits(llvm::StringRef Text, llvm::ArrayRef<Edit> Edits,
                       unsigned Offset = 0);

} // namespace cudalint::report

#endif // CUDALINT_REPORT_FIXES_H
