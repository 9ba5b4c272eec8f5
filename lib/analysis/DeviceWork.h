//===- DeviceWork.h - The work that is in flight ----------------*- C++ -*-===//
//
// Work leaves a path's list once something has certainly waited for it, and
// stays there as uncertain once something may have.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ANALYSIS_DEVICEWORK_H
#define CUDALINT_ANALYSIS_DEVICEWORK_H

#include "analysis/State.h"

namespace cudalint::analysis {

/// A path remembers no more than this.
inline constexpr size_t MaxPendingWork = 32;

void enqueue(State &S, const Work &New, bool IsCertain = true);
void waitForDevice(State &S);
/// Waits for \p Stream; the integer 0 is the default stream.
void waitForStream(State &S, const Value &Stream, const Table<Object> &Objects);
void waitForEvent(State &S, const Value &Event, const Table<Object> &Objects);
void waitPerhaps(State &S);
void linkStreams(State &S);

/// Whether both are the same call on the same memory, as in a loop.
bool isRepeatOf(const Work &A, const Work &B);

} // namespace cudalint::analysis

#endif // CUDALINT_ANALYSIS_DEVICEWORK_H
