//===- Trace.h - What one thread did ----------------------------*- C++ -*-===//
//
// No value passes from one thread to another in a replay: whatever is read from
// shared or global memory is unknown. So each thread runs alone, and what they
// do to each other is found by comparing their traces.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DEVICE_TRACE_H
#define CUDALINT_DEVICE_TRACE_H

#include "device/Setup.h"
#include <vector>

namespace cudalint::device {

/// How sure it is that a thread gets to a place, from the surest down.
enum class Certainty : uint8_t {
  Certain,
  /// It does if an unknown size is large: within a loop, or a guard on its
  /// index.
  Guarded,
  /// It does for some value of a condition that is the same for the whole
  /// block.
  Assumed,
  /// It depends on the thread's own data.
  Doubtful,
};

/// An access to shared or global memory.
struct Touch {
  enum class Kind : uint8_t {
    Read,
    Write,
    Atomic,
    /// Code out of sight has the address, and may do anything with the region.
    Escape
  };

  const ir::Instruction *At;
  Id<ir::Syntax> Written;
  Kind Is;
  Certainty Sure;
  Value Address;
  uint32_t Size;
  /// The barriers that the thread has passed, of the block and since then of
  /// the warp.
  uint32_t Epoch, WarpEpoch;
  /// Counted from 1, in the innermost loop that has a barrier; 0 outside any.
  uint32_t Round;
  /// The last statement that the whole block came to, and how many such there
  /// were.
  Id<ir::Statement> Gate;
  uint32_t Gates;
  Value Stored = {};
  /// For a read, a later one whose value it was combined with, as in
  /// Value::Reading.
  uint32_t FlowsInto = 0;
  /// For a read, whether its value is stored or decides something.
  bool IsUsed = false;
  /// For a read, whether its value goes to global memory, or back where it came
  /// from.
  bool IsResult = false;
  /// For a read, whether some of its bits may be dropped.
  bool IsMasked = false;
  /// Whether it is part of reading a place and writing back what is computed
  /// from that.
  bool Updates = false;
  /// Whether it is made only if the thread's index equals an unknown number, as
  /// at the end of the data.
  bool IsAtEdge = false;
  /// Whether an undecided test of the thread's own index leads to it.
  bool IsPicked = false;
};

struct Barrier {
  /// Null if it only stands for code that may have one.
  const ir::Instruction *At;
  /// The call in the kernel itself that leads there.
  const ir::Instruction *Outermost;
};

/// A branch that decides whether the thread comes to a barrier.
struct Fork {
  const ir::Block *At;
  bool Holds;
  Certainty Sure;
  bool LeavesLoop;
  /// How many of each the thread had made or passed by then.
  size_t Touches, Barriers;
};

/// A branch on the thread's own data, one arm of which has a barrier.
struct DataFork {
  const ir::Block *At;
  uint64_t Condition;
  Barrier Reached;
  /// Whether a thread that skips it goes on to shared memory or to another
  /// barrier.
  bool GoesOn;
  size_t Touches, Barriers;
};

/// What a thread does wrong without the help of another.
struct Misstep {
  enum class Kind : uint8_t { OutOfBounds, Misaligned, Overflow, OutsideMask };

  Kind Is;
  const ir::Instruction *At;
  Id<ir::Syntax> Written;
  ThreadId By;
  /// For OutsideMask, the mask.
  Value Address;
  Id<ir::Type> OfType;
  bool Writes = false;
};

struct Trace {
  ThreadId Of;
  std::vector<Touch> Touches;
  std::vector<Barrier> Barriers;
  std::vector<Fork> Forks;
  std::vector<DataFork> DataForks;
  std::vector<Misstep> Missteps;
  /// A hash of the branches that depended on its block's index.
  uint64_t Route = 0;
  /// The same, of those that depended only on its place within the block.
  uint64_t RouteInBlock = 0;
  uint64_t Steps = 0;
  /// The touches and the barriers that came before it first skipped code that
  /// may write.
  std::optional<std::pair<size_t, size_t>> FirstGap;
  /// Whether it ran to the kernel's end.
  bool HasEnded = false;
  bool HasCutLoop = false;
  /// Whether it surely failed an assertion.
  bool HasTrapped = false;
  bool HasFence = false;
  /// It uses a lock, a pipeline or another way to order threads that is not
  /// followed.
  bool HasOwnOrder = false;
  std::array<bool, ir::AxisCount> ReadsGridSize = {};
};

} // namespace cudalint::device

#endif // CUDALINT_DEVICE_TRACE_H
