//===- Events.h - What the analysis saw the program do ----------*- C++ -*-===//
//
// The checks read these. An event says only what holds on every path that
// reaches its place through its chain of calls: where paths disagree, the value
// is unknown.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ANALYSIS_EVENTS_H
#define CUDALINT_ANALYSIS_EVENTS_H

#include "analysis/Value.h"
#include "api/Catalog.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::analysis {

struct Frame;

/// An instruction, reached through a chain of calls.
struct Site {
  const Frame *In = nullptr;
  const ir::Instruction *At = nullptr;

  explicit operator bool() const { return At != nullptr; }
};

struct Frame {
  const ir::Function *Function;
  /// Unset for an entry point.
  Site Caller;
  bool IsOnDevice = false;
};

/// A kernel or a transfer that may still be running.
struct Work {
  struct Use {
    Id<Object> Target;
    bool Writes;
    /// The bytes [First, End) that it covers. First is null if they are
    /// unknown, and End if only the first is.
    const Term *First = nullptr;
    const Term *End = nullptr;
  };

  Site Where;
  Value Stream;
  llvm::SmallVector<Use, 2> Uses;
  /// Whether it may touch more than Uses.
  bool RunsCode = false;
  /// Set if it is no work, but the record of this event.
  Id<Object> Marks;
  Id<ir::Syntax> StreamWritten;
  /// Null for a launch.
  const Call *By = nullptr;
};

struct PendingWork {
  const Work *Enqueued;
  /// False if something may have waited for it.
  bool IsCertain;
  /// Whether waiting for another stream may wait for it too.
  bool IsLinked = false;
};

/// A value, with the state of the memory that it points to.
struct Snapshot : Value {
  /// The object's size in bytes.
  const Term *Extent = nullptr;
  /// The call that freed it.
  const Call *Freed = nullptr;
  bool IsRegistered = false;
  /// Nothing has been written to the object, as far as is known.
  bool IsUntouched = false;
  /// The variable that received the object's pitch still holds it.
  bool IsPitchAtHand = false;
};

/// A read or a write through a pointer.
struct Access {
  Site Where;
  /// The expression that is accessed or, with Through, the pointer.
  Id<ir::Syntax> Written;
  Snapshot Pointer;
  bool Writes = false;
  bool IsOnDevice = false;
  /// The library call that does it, if any.
  const Call *Through = nullptr;
  llvm::SmallVector<PendingWork, 0> Pending;
};

struct Operand : Snapshot {
  const api::Binding *Bound = nullptr;
  /// The argument; for a member, the whole struct.
  Id<ir::Syntax> Written;
  /// For a buffer that is the address of a pointer, or an owner that lets go of
  /// one, that pointer.
  Snapshot Held;
};

/// A call that has a row in the API tables.
struct Call {
  Site Where;
  const api::BoundFunction *Api = nullptr;
  llvm::SmallVector<Operand, 0> Operands;
  Id<Object> Allocated;
  /// For a smart pointer that takes ownership, what its deleter frees.
  api::Family Deletes = api::Family::None;
  /// Whether its callers may never let it run; see Guesses.cpp.
  bool IsGuessed = false;
  /// Whether the branches that lead here limit its size to one element.
  bool MovesAtMostOne = false;

  const api::Function &row() const { return *Api->Row; }
  /// The operand with the role; of several, the first that is not null.
  const Operand *find(api::Role Is) const {
    const Operand *Found = nullptr;
    for (const Operand &Each : Operands)
      if (Each.Bound->Is == Is && (!Found || Found->isNull()))
        Found = &Each;
    return Found;
  }
  const Term *number(api::Role Is) const {
    const Operand *Found = find(Is);
    return Found ? Found->term() : nullptr;
  }
};

/// Whether the copy says that the side of \p Buffer is on the device.
std::optional<bool> claimsDevice(const Call &Event, api::Role Buffer);

struct Launch {
  Site Where;
  const Term *SharedBytes = nullptr;
  /// What the kernel's `extern __shared__` arrays refer to.
  Id<Object> Shared;
  llvm::SmallVector<Snapshot, 0> Arguments;
  /// Whether all of the kernel's code was seen.
  bool IsComplete = false;
  /// Null if none was.
  const Frame *Kernel = nullptr;
  bool IsGuessed = false;
};

/// Pointer arithmetic on pitched memory.
struct Step {
  Site Where;
  /// The result.
  Snapshot Pointer;
  const Term *Index;
  /// The end of the last element that it can reach, or null.
  const Polynomial *Reach;
};

struct Events {
  std::deque<Frame> Frames;
  std::deque<Work> Works;
  std::deque<Access> Accesses;
  std::deque<Call> Calls;
  std::deque<Launch> Launches;
  std::deque<Step> Steps;
  /// The arithmetic that some caller runs without any pitch in it.
  llvm::DenseSet<const ir::Instruction *> StepsWithoutPitch;
};

} // namespace cudalint::analysis

#endif // CUDALINT_ANALYSIS_EVENTS_H
