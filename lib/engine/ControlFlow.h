//===- ControlFlow.h - Runs a function's body -------------------*- C++ -*-===//
//
// Blocks run in an order that lets each see all the paths that reach it. A loop
// runs once as it is, and then on states that cover the later rounds.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ENGINE_CONTROLFLOW_H
#define CUDALINT_ENGINE_CONTROLFLOW_H

#include "engine/Machine.h"

namespace cudalint::engine {

/// Runs the function of the current frame, and leaves in \p P the paths that
/// return. Returns false if it runs out of steps.
bool runBody(Machine &E, Paths &P);

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_CONTROLFLOW_H
