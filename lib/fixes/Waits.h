//===- Waits.h - Makes the host wait for the device -------------*- C++ -*-===//

#ifndef CUDALINT_FIXES_WAITS_H
#define CUDALINT_FIXES_WAITS_H

#include "fixes/FixBuilder.h"

namespace cudalint::fixes {

/// Adds the calls of cudaDeviceSynchronize that put all device work on the
/// memory before \p Event.
void synchronizeBefore(const Analysis &A, const Access &Event,
                       FixBuilder &Edits);

/// Adds the call that makes \p Event wait for \p Running.
void synchronizeAfter(const Analysis &A, const Work &Running,
                      const Access &Event, FixBuilder &Edits);

/// Makes the later operation's stream wait for an event in the earlier one's.
Fix waitForEvent(const ir::Module &M, const models::StreamRace &Race);

} // namespace cudalint::fixes

#endif // CUDALINT_FIXES_WAITS_H
