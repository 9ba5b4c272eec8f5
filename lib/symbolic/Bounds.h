//===- Bounds.h - The values that a term can have ---------------*- C++ -*-===//
//
// Types, masks, remainders and shifts confine a number on every path.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_BOUNDS_H
#define CUDALINT_SYMBOLIC_BOUNDS_H

#include "symbolic/Term.h"

namespace cudalint::symbolic {

/// Whether \p Condition is true, or false, whatever its symbols are.
std::optional<bool> decideByBounds(const Term &Condition);

} // namespace cudalint::symbolic

#endif // CUDALINT_SYMBOLIC_BOUNDS_H
