//===- State.h - What is known on one path ----------------------*- C++ -*-===//

#ifndef CUDALINT_ENGINE_STATE_H
#define CUDALINT_ENGINE_STATE_H

#include "engine/Facts.h"
#include "engine/Frame.h"
#include "engine/Value.h"
#include "symbolic/Constraints.h"

namespace cudalint::engine {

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
  /// Nothing has been written to it, as far as is known.
  bool IsUntouched = false;
  /// When it was made, or a model last described a write to it. A write at any
  /// other time makes this 0.
  uint64_t ExplainedAt = 0;
  /// Unknown bytes read the same for as long as this stays.
  uint64_t Epoch = 0;
  /// Its size in bytes, if that is known.
  const Term *Extent = nullptr;
  Facts Modelled;
};

struct State {
  llvm::DenseMap<Id<Object>, llvm::IntrusiveRefCntPtr<Contents>> Objects;
  /// The results so far of the current block of each active call.
  std::vector<Value> Registers;
  symbolic::Constraints Known;
  const Path *Taken = nullptr;
  /// The call that failed or threw, if that is why the path is here. Such a
  /// path is never joined with another, and takes each instruction alone.
  Site Failure;
  /// What Taken was then.
  const Path *TakenAtFailure = nullptr;
  /// How often it has met the paths on which nothing failed.
  unsigned Meetings = 0;
  /// Variables whose addresses unknown code may have kept.
  llvm::SmallVector<Id<Object>, 0> Escaped;
  /// The epochs of the globals that are not in Objects, by whether they are
  /// private.
  std::array<uint64_t, 2> GlobalEpochs = {0, 0};
  Facts Modelled;
};

/// The paths that reach one point. They take each instruction together.
using Paths = std::vector<State>;

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_STATE_H
