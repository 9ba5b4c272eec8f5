//===- KernelEvents.h - What replays and witnesses have shown ---*- C++ -*-===//

#ifndef CUDALINT_MODELS_KERNELEVENTS_H
#define CUDALINT_MODELS_KERNELEVENTS_H

#include "device/Faults.h"
#include "models/Events.h"

namespace cudalint::models {

/// How a launch computes the number of its blocks on one axis.
struct GridFormula {
  /// The division in it, if there is one that is written out.
  Id<ir::Syntax> Quotient;
  std::optional<int64_t> Dividend, Divisor;
  bool Divides = false;
  bool RoundsUp = false;
  /// It takes the ceiling of a quotient that was already rounded down.
  bool CeilsInteger = false;
  /// The host also works out what is left over.
  bool HandlesRest = false;
  /// The dividend, until the entry point ends.
  const Polynomial *Divided = nullptr;
};

/// A launch's configuration in the program's default run.
struct LaunchShape {
  using Sizes = std::array<std::optional<int64_t>, ir::AxisCount>;

  const Launch *Of;
  Sizes Grid, Block;
  std::optional<int64_t> SharedBytes;
  std::array<GridFormula, ir::AxisCount> Formulas;
  /// The block is given the number of blocks, which grows with the input.
  bool IsSwapped = false;
  /// The block is given the number of elements that the grid already divides.
  bool HasBlockOfAll = false;
  /// The host has compared one of the sizes with a limit that it asked for.
  bool IsWithinLimit = false;

  /// The first of the hardware's limits on blocks and grids that it breaks, in
  /// words.
  std::string brokenLimit() const;
};

/// A run of some of a launch's threads that went wrong.
struct Replay {
  const LaunchShape *Shape;
  device::Setup Launch;
  /// By region, the host's object that it is, if any.
  llvm::DenseMap<Id<device::Region>, Id<Object>> Objects;
  device::Faults Found;
};

/// A size or an offset that is computed in too few bits.
struct Overflow {
  /// The call or the pointer arithmetic that it reaches.
  Site Where;
  Id<ir::Syntax> Written;
  ir::Format Of;
  /// The operands and the result that they give; unset without a witness.
  std::optional<std::array<int64_t, 3>> Numbers;
  bool IsConversion = false;
};

/// The launch, the copy or the memset that has written a part of a buffer.
struct Filler {
  Site Where;
  /// Null for a launch.
  const Call *By = nullptr;
};

/// A place in a buffer of which only other parts were written.
struct Gap {
  int64_t Offset;
  Filler Last;
  /// Null if the host reads it.
  const Launch *Reader = nullptr;
};

struct Spot {
  Id<Object> In;
  int64_t Offset;
  /// The branches that the host had taken when the value got there.
  const symbolic::Path *Since;
};

/// A read of memory that nothing has written.
struct UnsetRead {
  enum class Kind : uint8_t {
    Read,
    /// What is computed from it goes back to the same place.
    Update,
    /// The same, and nowhere else.
    Accumulation,
    /// A kernel sets it for some data, and otherwise leaves it as it is.
    Flag,
  };

  /// The launch, the call or the host's own read.
  Site Where;
  Id<ir::Syntax> Written;
  Id<Object> Target;
  Kind Is = Kind::Read;
  /// Where the host looks at what comes of it; unset if it never does.
  Site SeenAt = {};
  /// The call, if a library computes with it.
  const Call *Library = nullptr;
  /// Whether some path overwrites all that came of it, as after a warm-up.
  bool IsDiscarded = false;
  /// Set if other parts of the buffer are written.
  std::optional<Gap> Skipped = {};
  /// Set if all that comes of it lies in one element.
  std::optional<Spot> Landing = {};
  /// With a Landing, whether it is a stencil's, whose later launches keep that
  /// element spoiled.
  bool Spreads = false;
};

struct KernelEvents {
  std::deque<LaunchShape> Shapes;
  std::deque<Replay> Replays;
  std::deque<Overflow> Overflows;
  std::deque<UnsetRead> UnsetReads;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_KERNELEVENTS_H
