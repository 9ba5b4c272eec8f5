//===- State.h - What is known on one path ----------------------*- C++ -*-===//

#ifndef CUDALINT_ANALYSIS_STATE_H
#define CUDALINT_ANALYSIS_STATE_H

#include "analysis/Constraints.h"
#include "analysis/Events.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace cudalint::analysis {

/// A write of Size bytes. Unless it is read back whole, a value other than zero
/// is unknown.
struct Cell {
  const Polynomial *Offset;
  uint64_t Size;
  Value Held;
};

/// What an object holds. Paths share it until one of them writes.
struct Contents : llvm::RefCountedBase<Contents> {
  enum class Fill : uint8_t { Unknown, Uninitialized, Zero };

  /// The oldest first. A cell with a symbolic offset may overlap others.
  llvm::SmallVector<Cell, 1> Cells;
  /// What the bytes outside the cells hold.
  Fill Rest = Fill::Unknown;
  bool IsRegistered = false;
  /// Unknown bytes read the same for as long as this stays.
  uint64_t Epoch = 0;
  const Term *Extent = nullptr;
  const Call *Freed = nullptr;
  /// The device that was current when it was allocated.
  const Polynomial *Device = nullptr;
  bool IsUntouched = false;
};

/// An arm of a branch that the caller may well have ruled out, by a value that
/// the analysis does not keep.
struct Guess {
  const Frame *In;
  uint32_t Arm;

  friend bool operator==(Guess A, Guess B) {
    return A.In == B.In && A.Arm == B.Arm;
  }
};

struct State {
  llvm::DenseMap<Id<Object>, llvm::IntrusiveRefCntPtr<Contents>> Objects;
  /// The results so far of the current block of each active call.
  std::vector<Value> Registers;
  Constraints Known;
  llvm::SmallVector<Guess, 0> Guesses;
  bool MayBeCapturing = false;
  /// The argument of the last cudaSetDevice.
  const Polynomial *Device = nullptr;
  llvm::SmallVector<PendingWork, 0> Pending;
  /// Variables whose addresses unknown code may have kept.
  llvm::SmallVector<Id<Object>, 0> Escaped;
  /// The epochs of the globals that are not in Objects, by whether they are
  /// private.
  std::array<uint64_t, 2> GlobalEpochs = {0, 0};
};

/// The paths that reach one point. They take each instruction together.
using Paths = std::vector<State>;

} // namespace cudalint::analysis

#endif // CUDALINT_ANALYSIS_STATE_H
