//===- MissingFrees.h - Adds the frees that leaks lack ----------*- C++ -*-===//

#ifndef CUDALINT_FIXES_MISSINGFREES_H
#define CUDALINT_FIXES_MISSINGFREES_H

#include "fixes/FixBuilder.h"

namespace cudalint::fixes {

/// The call that frees what has leaked.
llvm::StringRef deallocatorFor(const models::Leak &Event);

/// Frees all of \p Leaks, which are lost at one place. Empty unless each has a
/// name there.
Fix addFrees(const Analysis &A, llvm::ArrayRef<const models::Leak *> Leaks);

} // namespace cudalint::fixes

#endif // CUDALINT_FIXES_MISSINGFREES_H
