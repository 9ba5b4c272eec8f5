//===- PitchedSteps.h - Indexing into pitched memory ------------*- C++ -*-===//
//
// The part of cuda-pitch-misuse that judges pointer arithmetic, not calls.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_PITCHEDSTEPS_H
#define CUDALINT_CHECKS_PITCHEDSTEPS_H

#include "checks/Context.h"
#include "units/Pitches.h"

namespace cudalint::checks {

void checkPitchedSteps(Context &C, const units::Pitches &Known);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_PITCHEDSTEPS_H
