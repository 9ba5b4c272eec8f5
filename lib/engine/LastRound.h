//===- LastRound.h - The end of a counted loop ------------------*- C++ -*-===//
//
// Widening hides the counter, yet the last round is the one that runs off the
// end of a buffer. If the bound and the stride are constants, its counter is
// known.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ENGINE_LASTROUND_H
#define CUDALINT_ENGINE_LASTROUND_H

#include "engine/Machine.h"

namespace cudalint::engine {

/// The comparison that \p Condition comes down to.
const Term &comparisonIn(const Term &Condition);

/// The state \p Head, with the counter that the last round has. A round from
/// that widened state has tested \p Condition, and come back as \p Back. Some
/// earlier round's counter was \p Gap short of the bound.
std::optional<State> findLastRound(Machine &E, const State &Head,
                                   const State &Back, const Term &Condition,
                                   uint64_t Gap);

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_LASTROUND_H
