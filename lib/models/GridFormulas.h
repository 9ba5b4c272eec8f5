//===- GridFormulas.h - How a grid is computed ------------------*- C++ -*-===//

#ifndef CUDALINT_MODELS_GRIDFORMULAS_H
#define CUDALINT_MODELS_GRIDFORMULAS_H

#include "models/KernelEvents.h"
#include "symbolic/Witness.h"

namespace cudalint::models {

/// Describes a launch whose sizes are \p Grid and \p Block.
LaunchShape shapeOf(const Launch &Event, const Launch::Dimensions &Grid,
                    const Launch::Dimensions &Block, symbolic::Witness &Values);

} // namespace cudalint::models

#endif // CUDALINT_MODELS_GRIDFORMULAS_H
