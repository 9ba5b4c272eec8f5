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

void enqueue(State &S, const Work &New, bool IsCertain = true);
void waitForDevice(State &S);
/// Waits for the work that is known to be in \p Stream; null is the default
/// one.
void waitForStream(State &S, const Value &Stream);
void waitPerhaps(State &S);

bool isSameStream(const Value &A, const Value &B);

} // namespace cudalint::analysis

#endif // CUDALINT_ANALYSIS_DEVICEWORK_H
