//===- ManagedMemory.h - Makes an allocation managed ------------*- C++ -*-===//

#ifndef CUDALINT_FIXES_MANAGEDMEMORY_H
#define CUDALINT_FIXES_MANAGEDMEMORY_H

#include "fixes/FixBuilder.h"

namespace cudalint::fixes {

/// The calls that may have allocated \p Target; a null stands for an unknown
/// one.
llvm::SmallVector<const Call *, 2> originsOf(const Analysis &A,
                                             Id<Object> Target);

/// Adds the edits that turn the calls which allocated \p Target into
/// cudaMallocManaged. Spoils the fix unless each is a plain cudaMalloc.
void makeManaged(const Analysis &A, Id<Object> Target, FixBuilder &Edits);

/// Turns `T *p = (T *)malloc(size);` and its `free` into managed memory, which
/// the kernel of \p Launch can use.
Fix mallocToManaged(const Analysis &A, const Value &Host, Site Launch);

} // namespace cudalint::fixes

#endif // CUDALINT_FIXES_MANAGEDMEMORY_H
