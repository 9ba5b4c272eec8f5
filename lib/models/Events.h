//===- Events.h - What the models saw the program do ------------*- C++ -*-===//
//
// The checks read these. An event says only what holds on every path that
// reaches its place through its chain of calls: where paths disagree, the value
// is unknown. What happens on one feasible path is an event of its own.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_EVENTS_H
#define CUDALINT_MODELS_EVENTS_H

#include "api/Catalog.h"
#include "engine/Frame.h"
#include "engine/Value.h"

namespace cudalint::models {

using engine::Frame;
using engine::Object;
using engine::Site;
using engine::Value;
using symbolic::Polynomial;
using symbolic::Term;
using symbolic::Terms;

struct Call;
struct Launch;

/// What sets one path apart from the others that reach a place.
struct Route {
  struct Branch {
    Id<ir::Syntax> Condition;
    bool Holds;
  };
  /// The call that failed, or the place that threw.
  Site Failure;
  llvm::SmallVector<Branch, 0> Branches;

  explicit operator bool() const { return Failure || !Branches.empty(); }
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
    /// Whether it is an atomic whose new value comes from the old one.
    bool Accumulates = false;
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
  /// The launch whose kernel does it, if any.
  const Launch *During = nullptr;
  llvm::SmallVector<PendingWork, 0> Pending;
  Route Via;
};

struct Operand : Snapshot {
  /// The argument; for a member, the whole struct.
  Id<ir::Syntax> Written;
  const api::Binding *Bound = nullptr;
  /// For a buffer that is the address of a pointer, or an owner that lets go of
  /// one, that pointer.
  Snapshot Held;
  /// For the place of a result, whether a number that is shorter than a pointer
  /// lies there.
  bool HoldsShortNumber = false;
  /// For a buffer, the bytes that the call reads or writes from there on, where
  /// no other operand gives them.
  const Term *Covers = nullptr;
  /// For a number, the lowest bound that the branches of any path put on it.
  std::optional<int64_t> Ceiling;
  /// For a buffer, the results of its allocation that still lie where that call
  /// put them.
  llvm::SmallVector<api::Role, 2> Intact;
};

/// A call that has a row in the API tables.
struct Call {
  Site Where;
  const api::BoundFunction *Api = nullptr;
  llvm::SmallVector<Operand, 0> Operands;
  Id<Object> Allocated;
  /// Later events of an entry point have later times.
  uint64_t Time = 0;
  /// For a smart pointer that takes ownership, what its deleter frees.
  api::Family Deletes = api::Family::None;
  /// Whether its callers may never let it run; see Guesses.h.
  bool IsGuessed = false;
  Route Via;
  /// Whether its Scalar operands are on the device; unset if the handle's mode
  /// is unknown.
  std::optional<bool> HasDeviceScalars;

  const api::Function &row() const { return *Api->Row; }
  /// The operand with the role; of several, the first that is not null.
  const Operand *find(api::Role Is) const {
    const Operand *Found = nullptr;
    for (const Operand &Each : Operands)
      if (Each.Bound->Is == Is && (!Found || Found->isNull()))
        Found = &Each;
    return Found;
  }
  /// Whether it only asks how much scratch memory it needs.
  bool isQuery() const {
    const Operand *Scratch = find(api::Role::Scratch);
    return Scratch && Scratch->isNull();
  }
  const Term *number(api::Role Is) const {
    const Operand *Found = find(Is);
    return Found ? Found->term() : nullptr;
  }
};

/// Whether the copy says that the side of \p Buffer is on the device.
std::optional<bool> claimsDevice(const Call &Event, api::Role Buffer);

struct Launch {
  using Dimensions = std::array<const Term *, ir::AxisCount>;

  Site Where;
  /// Null if the paths do not agree on one.
  const ir::Function *Kernel = nullptr;
  Dimensions Grid, Block;
  const Term *SharedBytes = nullptr;
  /// What the kernel's `extern __shared__` arrays refer to.
  Id<Object> Shared;
  llvm::SmallVector<Snapshot, 0> Arguments;
  /// The memory of the host's that the kernel was seen to use.
  llvm::SmallVector<Work::Use, 0> Uses;
  /// Whether all of the kernel's code was seen.
  bool IsComplete = true;
  /// Whether all of it is left to another run; see Batches.h.
  bool IsPutOff = false;
  bool IsGuessed = false;

  /// The expression of one of the Arguments.
  Id<ir::Syntax> written(const ir::Module &M, size_t Position) const {
    return M[Where.At->Site]
        .Arguments[ir::FirstKernelArgument + Position]
        .Written;
  }
  /// That of the first one that points into \p Buffer, if any does.
  Id<ir::Syntax> writtenFor(const ir::Module &M, Id<Object> Buffer) const {
    for (const auto &[Position, Given] : llvm::enumerate(Arguments))
      if (Given.isPointer() && Given.Target == Buffer && written(M, Position))
        return written(M, Position);
    return {};
  }
};

/// The launch that leads to a place in a kernel; \p Where itself on the host.
Site launchOf(Site Where);
inline bool isInKernel(Site Where) { return launchOf(Where).In != Where.In; }

/// Pointer arithmetic on pitched memory.
struct Step {
  Site Where;
  uint64_t Time;
  /// The result.
  Snapshot Pointer;
  const Term *Index;
  /// The end of the last element that it can reach, or null.
  const Polynomial *Reach;
};

/// The last pointer to an allocation is lost.
struct Leak {
  enum class Kind : uint8_t {
    /// Nothing frees it on any path.
    NeverFreed,
    /// This path leaves without the free that others have.
    Skipped,
    Overwritten,
    /// Its holder is a member that the function In does not free, though it
    /// frees others.
    Forgotten,
  };

  Kind Is;
  const Call *Allocation;
  /// The variable or the member that held it last.
  Id<ir::Variable> Holder;
  const Frame *In;
  /// The jump or the store that loses it; unset at the end of a function or of
  /// a loop's round.
  Id<ir::Syntax> Exit = {};
  bool EndsRound = false;
  /// Where another buffer of the same owner is freed.
  const Call *Sibling = nullptr;
  Route Via = {};
  /// Whether the program ends there, so that it leaks only once.
  bool EndsProgram = false;
  /// Whether a table has held it too, so that it outlives its Holder's last
  /// use.
  bool IsInTable = false;
};

/// A call or a launch is given a handle that it cannot use.
struct HandleMisuse {
  enum class Kind : uint8_t {
    Uninitialized,
    Null,
    Destroyed,
    /// The memory behind a texture or a surface is gone.
    Unbacked,
    /// An array stands where an address is wanted.
    NoAddress,
  };

  Kind Is;
  api::Family Of;
  Site Where;
  Id<ir::Syntax> Written;
  const Call *Created = nullptr;
  const Call *Ended = nullptr;

  bool isOfFreedBuffer() const {
    return Is == Kind::Unbacked && Ended->row().Does == api::Effect::Free;
  }
};

/// Two operations touch the same bytes, and nothing orders their streams.
struct StreamRace {
  struct Side {
    Site Where;
    /// Unset for the default stream.
    Id<ir::Syntax> Stream;
    /// The pointer, as the call or the launch is given it.
    Id<ir::Syntax> Buffer;
    bool Writes = false;
    /// Null for a launch.
    const Call *By = nullptr;
  };

  Side Earlier, Later;
  Id<Object> Target;
};

/// Memory is freed, or registered again, while it is registered.
struct RegistrationMisuse {
  const Call *By;
  const Call *Registered;
};

/// The destructor of a static object stops the program, since CUDA has shut
/// down before it.
struct LateFree {
  Id<ir::Variable> Owner;
  Id<Object> Target;
  /// Unset if a container frees it.
  Site Where;
};

/// A function returns a tensor that was made of memory which it has freed.
struct DanglingTensor {
  const Call *Made;
  const Call *Freed;
};

struct Events {
  std::deque<Work> Works;
  std::deque<Access> Accesses;
  std::deque<Call> Calls;
  std::deque<Launch> Launches;
  std::deque<Step> Steps;
  /// These happen on just one of the paths, which their Via describes.
  std::deque<Access> AccessesOnOnePath;
  std::deque<Call> CallsOnOnePath;
  /// These hold no terms.
  std::vector<Leak> Leaks;
  std::vector<HandleMisuse> HandleMisuses;
  std::vector<StreamRace> StreamRaces;
  std::vector<RegistrationMisuse> RegistrationMisuses;
  std::vector<LateFree> LateFrees;
  std::vector<DanglingTensor> DanglingTensors;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_EVENTS_H
