//===- Deallocators.h - Frees memory with the right call --------*- C++ -*-===//

#ifndef CUDALINT_FIXES_DEALLOCATORS_H
#define CUDALINT_FIXES_DEALLOCATORS_H

#include "fixes/FixBuilder.h"

namespace cudalint::fixes {

/// Empty for memory that no call frees.
llvm::StringRef deallocatorOf(api::Family Of, bool IsDriver = false);

/// Replaces the deallocator that \p Event calls by that of \p Right.
Fix useDeallocator(const Analysis &A, const Call &Event, api::Family Right);

} // namespace cudalint::fixes

#endif // CUDALINT_FIXES_DEALLOCATORS_H
