//===- FindingMembers.h - Lets findings be serialized -----------*- C++ -*-===//

#ifndef CUDALINT_DRIVER_FINDINGMEMBERS_H
#define CUDALINT_DRIVER_FINDINGMEMBERS_H

#include "checks/Checks.h"
#include "support/Serialize.h"

namespace cudalint {

inline auto membersOf(FileRange &X) { return std::tie(X.File, X.Begin, X.End); }
inline auto membersOf(Edit &X) { return std::tie(X.Range, X.Text); }
inline auto membersOf(Note &X) { return std::tie(X.Where, X.Message, X.Edits); }
inline auto membersOf(Finding &X) {
  return std::tie(X.Check, X.Where, X.Message, X.Edits, X.Notes);
}

namespace checks {
inline auto membersOf(Statistics &X) {
  return std::tie(X.Functions, X.WholeFunctions, X.Launches, X.WholeLaunches);
}
inline auto membersOf(Results &X) {
  return std::tie(X.Findings, X.Gaps, X.Followed, X.Events);
}
} // namespace checks

} // namespace cudalint

#endif // CUDALINT_DRIVER_FINDINGMEMBERS_H
