//===- Alternatives.h - Code that is ready for either kind ------*- C++ -*-===//
//
// Generic code asks where a pointer lives and branches, often by means that the
// analysis cannot evaluate, so both arms seem to run. If one arm treats the
// memory rightly, the other is taken to be for other memory.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_ALTERNATIVES_H
#define CUDALINT_CHECKS_ALTERNATIVES_H

#include "checks/Context.h"

namespace cudalint::checks {

/// Whether a call that \p IsRight accepts runs instead of \p Where, on another
/// arm of a branch.
bool hasAlternative(const Analysis &A, Site Where,
                    llvm::function_ref<bool(const Call &)> IsRight);

/// Whether the program asks CUDA where the memory is, or another arm hands it
/// to a copy, a memset or a kernel.
bool isUsedEitherWay(const Analysis &A, Site Where, Id<Object> Target);

bool isQueried(const Analysis &A, Id<Object> Target);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_ALTERNATIVES_H
