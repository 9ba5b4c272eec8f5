//===- Intrinsics.h - What the device's library functions do ----*- C++ -*-===//

#ifndef CUDALINT_DEVICE_INTRINSICS_H
#define CUDALINT_DEVICE_INTRINSICS_H

#include "ir/Module.h"

namespace cudalint::device {

enum class Intrinsic : uint8_t {
  /// It computes a result, and may use the memory that it is given.
  Other,
  /// The user's function, whose body is in sight.
  None,
  Barrier,
  /// Code that may hold a barrier.
  PossibleBarrier,
  /// It waits for a warp, or for a tile of one.
  WarpBarrier,
  /// The same, with the mask of the lanes as its first argument.
  MaskedWarpBarrier,
  Fence,
  /// Part of a pipeline, a barrier object or a wait for the whole grid.
  OwnOrder,
  Atomic,
  /// The atomics that locks are made of.
  Exchange,
  CompareAndSwap,
  Load,
  Store,
  Multiply,
  ThreadRank,
  BlockVolume,
  Trap,
  /// The thread may end here.
  Exit,
  /// It gives a form of an address that only assembly can use.
  AddressAsNumber,
};

/// Whether it is an atomic whose new value depends on the old one.
inline bool isUpdate(Intrinsic Is) {
  return Is == Intrinsic::Atomic || Is == Intrinsic::CompareAndSwap;
}

/// What the call or the inline assembly is.
Intrinsic intrinsicOf(const ir::Module &M, const ir::Instruction &I);

} // namespace cudalint::device

#endif // CUDALINT_DEVICE_INTRINSICS_H
