//===- Locals.h - A thread's own memory -------------------------*- C++ -*-===//

#ifndef CUDALINT_DEVICE_LOCALS_H
#define CUDALINT_DEVICE_LOCALS_H

#include "device/Setup.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <vector>

namespace cudalint::device {

class Locals {
public:
  /// Begins a thread, whose private regions hold what \p Regions say.
  void start(const Table<Region> &Regions);
  /// A value that is like no other.
  Value fresh();

  /// A counter that was stored before \p TestedAt counts as tested.
  Value load(const Value &Address, uint64_t Size, uint64_t TestedAt = 0);
  void store(const Value &Address, uint64_t Size, const Value &Stored);
  void copy(const Value &To, const Value &From, uint64_t Size,
            uint64_t TestedAt);
  void clear(Id<Region> Target) { cellsOf(Target).clear(); }
  /// Makes a region unknown. The pointers that it held go to \p Reached.
  void forget(Id<Region> Target,
              llvm::function_ref<void(const Value &)> Reached);
  llvm::MutableArrayRef<Cell> all(Id<Region> Target) { return cellsOf(Target); }

  /// A moment in the thread's run.
  using Mark = uint64_t;
  Mark mark() { return ++Time; }
  /// Calls \p Visit on what has been stored since \p Start.
  void visitChanges(Mark Start, llvm::function_ref<void(Value &)> Visit);

private:
  struct Contents {
    llvm::SmallVector<Cell, 1> Cells;
    uint64_t LoggedAt = 0;
  };

  llvm::SmallVectorImpl<Cell> &cellsOf(Id<Region> Target);

  std::vector<Contents> ByRegion;
  /// The regions that were written, and when; each at most once between two
  /// marks.
  std::vector<std::pair<uint64_t, Id<Region>>> Log;
  uint64_t Time = 1;
  uint64_t Made = 0;
};

} // namespace cudalint::device

#endif // CUDALINT_DEVICE_LOCALS_H
