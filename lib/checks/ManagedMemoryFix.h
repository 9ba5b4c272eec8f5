//===- ManagedMemoryFix.h - Makes an allocation managed ---------*- C++ -*-===//

#ifndef CUDALINT_CHECKS_MANAGEDMEMORYFIX_H
#define CUDALINT_CHECKS_MANAGEDMEMORYFIX_H

#include "checks/Context.h"

namespace cudalint::checks {

/// Adds the edits that turn the calls which allocated \p Target into
/// cudaMallocManaged. Spoils the fix unless each is a plain cudaMalloc.
void makeManaged(const analysis::Analysis &A, Id<analysis::Object> Target,
                 FixBuilder &Edits);

/// Adds the calls of cudaDeviceSynchronize that put all device work on the
/// memory before \p Event.
void synchronizeBefore(const analysis::Analysis &A,
                       const analysis::Access &Event, FixBuilder &Edits);

/// Adds the call that makes \p Event wait for \p Running.
void synchronizeAfter(const analysis::Analysis &A,
                      const analysis::Work &Running,
                      const analysis::Access &Event, FixBuilder &Edits);

/// The calls that may have allocated \p Target; a null stands for an unknown
/// one.
llvm::SmallVector<const analysis::Call *, 2>
originsOf(const analysis::Analysis &A, Id<analysis::Object> Target);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_MANAGEDMEMORYFIX_H
