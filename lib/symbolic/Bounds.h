//===- Bounds.h - The values that a term can have ---------------*- C++ -*-===//
//
// Types, masks, remainders and shifts confine a number before any branch does.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_BOUNDS_H
#define CUDALINT_SYMBOLIC_BOUNDS_H

#include "symbolic/Term.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/ConstantRange.h"

namespace cudalint::symbolic {

/// Includes both ends.
llvm::ConstantRange between(int64_t Low, int64_t High);

/// Narrows the bounds of a number by what else is known of it.
using Tightener =
    llvm::function_ref<void(const Polynomial &, llvm::ConstantRange &)>;

/// Whether \p Condition is true, or false, whatever its symbols are.
std::optional<bool> decideByBounds(const Term &Condition, Tightener Tighten);

} // namespace cudalint::symbolic

#endif // CUDALINT_SYMBOLIC_BOUNDS_H
