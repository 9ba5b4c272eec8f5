//===- Replay.h - Chooses the threads of a launch to run --------*- C++ -*-===//
//
// A grid has too many threads to run them all. Those at its corners, and on
// either side of each guard, show how far indices reach. One block shows what
// threads do to each other.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DEVICE_REPLAY_H
#define CUDALINT_DEVICE_REPLAY_H

#include "device/Code.h"
#include "device/Faults.h"

namespace cudalint::device {

/// What threads do wrong by themselves, and whether the grid leaves work
/// undone.
Faults replayCorners(Code &Known, Setup &Launch);
/// A write to memory of unknown size that every thread on \p Axis makes, each
/// to its own element and with no test of its index.
std::optional<Deed> findUnguardedWrite(Code &Known, Setup &Launch,
                                       unsigned Axis);
/// Adds what the threads do to each other, and what they read unset.
void replayBlock(Code &Known, Setup &Launch, Faults &Found);

} // namespace cudalint::device

#endif // CUDALINT_DEVICE_REPLAY_H
