//===- Setup.h - A launch, with numbers for its terms -----------*- C++ -*-===//

#ifndef CUDALINT_DEVICE_SETUP_H
#define CUDALINT_DEVICE_SETUP_H

#include "device/Stripes.h"
#include "device/Value.h"
#include <array>

namespace cudalint::device {

struct Cell {
  int64_t Offset;
  uint64_t Size;
  Value Held;
  /// When the thread wrote it.
  uint64_t Time = 0;
};

/// A piece of memory that a kernel can reach.
struct Region {
  enum class Kind : uint8_t { Global, Shared, Private };

  Kind Is = Kind::Global;
  /// Whether its start is known to suit every type.
  bool IsAligned = false;
  /// Whether nothing has written it before the launch.
  bool IsUnset = false;
  /// Whether the kernel's code at most accumulates in it with atomics.
  bool IsNeverSet = false;
  /// In bytes.
  std::optional<int64_t> Extent;
  /// The variable that it is, if any.
  Id<ir::Variable> Name;
  /// For an argument that is passed by value, what it is known to hold.
  llvm::SmallVector<Cell, 0> Cells;
  /// Unless it is empty, nothing else has been written before the launch.
  Stripes SetParts;
};

using Index = std::array<int64_t, ir::AxisCount>;

inline int64_t volumeOf(const Index &Sizes) {
  return Sizes[0] * Sizes[1] * Sizes[2];
}

struct Setup {
  const ir::Function *Kernel = nullptr;
  Index Block = {};
  /// An axis of unknown size has at least this many blocks.
  Index Grid = {};
  std::array<bool, ir::AxisCount> IsGridKnown = {};
  llvm::SmallVector<Value> Arguments;
  /// The replay adds those of the variables that it meets.
  Table<Region> Regions;
  Id<Region> DynamicShared;
  /// The `__constant__` variables that the host is known to have set.
  llvm::SmallVector<std::pair<Id<ir::Variable>, Id<Region>>, 0> Constants;
};

struct ThreadId {
  Index Block = {};
  Index Thread = {};

  /// Its number within a block of these \p Sizes.
  int64_t rank(const Index &Sizes) const {
    return Thread[0] + Sizes[0] * (Thread[1] + Sizes[1] * Thread[2]);
  }
};

inline constexpr int64_t WarpSize = 32;

} // namespace cudalint::device

#endif // CUDALINT_DEVICE_SETUP_H
