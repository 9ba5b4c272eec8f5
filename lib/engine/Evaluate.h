//===- Evaluate.h - The meaning of each instruction -------------*- C++ -*-===//

#ifndef CUDALINT_ENGINE_EVALUATE_H
#define CUDALINT_ENGINE_EVALUATE_H

#include "engine/Machine.h"

namespace cudalint::engine {

/// Runs \p I on all the paths, and gives each a register for the result.
void execute(Machine &E, const ir::Instruction &I, Paths &P);

/// Stores a \p T. An integer takes the name of its variable, and remembers the
/// expression \p Source.
void assign(Machine &E, State &S, const Value &Address, Id<ir::Type> T,
            Value Stored, Id<ir::Syntax> Source);

/// A pointer as the number that is zero just if it is null.
Value asCondition(Machine &E, const Value &V);

/// \p Op on two values, of which at least one is a pointer.
Value pointerArithmetic(Machine &E, ir::Operator Op, const Value &Left,
                        const Value &Right);

/// The number of elements that an Offset instruction steps over.
const Term &indexOf(Machine &E, const ir::Instruction &I, const State &S);

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_EVALUATE_H
