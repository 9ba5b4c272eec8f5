//===- Faults.h - What the threads of a launch do wrong ---------*- C++ -*-===//

#ifndef CUDALINT_DEVICE_FAULTS_H
#define CUDALINT_DEVICE_FAULTS_H

#include "device/Trace.h"

namespace cudalint::device {

/// A touch, and the thread that made it.
struct Deed : Touch {
  ThreadId By;
};

struct Race {
  Deed Write;
  Deed Other;
  /// The barriers before and after the two, if they are of one block and there
  /// are any.
  std::array<const ir::Instruction *, 2> Between = {};
  /// If the two addresses are unknown, the number of threads that must collide.
  int64_t Crowd = 0;
};

struct Divergence {
  Barrier Reached;
  /// The branch at which the two threads part.
  Id<ir::Syntax> Condition;
  ThreadId Waits;
  ThreadId Skips;
  bool IsByData = false;
};

/// One more block on an axis would still have work to do.
struct Shortfall {
  unsigned Axis;
  Deed Missing;
  /// Whether that is the work of one index only.
  bool IsOneIndex = false;
};

/// The kernel is told how many elements there are, and takes no notice.
struct MissingGuard {
  /// By the last thread of a grid that is rounded up.
  Deed Write;
  Id<ir::Variable> Ignored;
  int64_t Count;
};

/// A read of a part of a buffer that the earlier writes have left out.
struct GapRead {
  Deed Read;
  /// Where in global memory the thread puts what comes of it.
  Value Landing;
  /// Whether written elements of the same buffer go into that too, which shows
  /// that the thread is not working on padding.
  bool IsMixed;
};

struct Faults {
  std::vector<Misstep> Missteps;
  std::vector<Race> Races;
  std::vector<Divergence> Divergences;
  /// A write among them is to a flag whose old value may stay.
  std::vector<Deed> UnsetReads;
  std::vector<GapRead> GapReads;
  std::optional<Shortfall> Uncovered;
  /// A write that the guard allows for one index more than the grid is computed
  /// for.
  std::optional<Deed> Surplus;
  std::optional<MissingGuard> Unguarded;
  /// Whether some thread fails an assertion.
  bool HasTrapped = false;
};

std::vector<GapRead> findGapReads(const Setup &Launch,
                                  llvm::ArrayRef<const Trace *> Threads);

// These compare the traces of threads of one block, the first of which is
// thread 0.

/// \p Others are threads of other blocks.
std::vector<Race> findRaces(const Setup &Launch, llvm::ArrayRef<Trace> Block,
                            llvm::ArrayRef<Trace> Others);
std::vector<Divergence> findDivergences(const Setup &Launch,
                                        llvm::ArrayRef<Trace> Block);
std::vector<Deed> findUnsetReads(const Setup &Launch,
                                 llvm::ArrayRef<Trace> Block);
/// The number of epochs that all the threads count alike.
size_t commonEpochs(llvm::ArrayRef<Trace> Block);

inline bool isShared(const Setup &Launch, const Touch &T) {
  return T.Address.Target &&
         Launch.Regions[T.Address.Target].Is == Region::Kind::Shared;
}

} // namespace cudalint::device

#endif // CUDALINT_DEVICE_FAULTS_H
