//===- KernelEvents.cpp - What replays and witnesses have shown -----------===//

#include "models/KernelEvents.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::models {

std::string LaunchShape::brokenLimit() const {
  static constexpr device::Index MaxBlock = {1024, 1024, 64};
  static constexpr device::Index MaxGrid = {INT32_MAX, 65535, 65535};
  static constexpr int64_t MaxThreads = 1024;
  uint64_t Threads = 1;
  for (const std::optional<int64_t> Size : Block)
    Threads = llvm::SaturatingMultiply<uint64_t>(Threads, Size.value_or(1));
  if (Threads > MaxThreads)
    return llvm::formatv("a block has {0} threads, but the limit is {1}",
                         Threads, MaxThreads);
  for (const unsigned Axis : llvm::seq(ir::AxisCount)) {
    if (Block[Axis] > MaxBlock[Axis])
      return llvm::formatv(
          "a block has {0} threads in {1}, but the limit is {2}", *Block[Axis],
          "xyz"[Axis], MaxBlock[Axis]);
    if (Grid[Axis] > MaxGrid[Axis])
      return llvm::formatv(
          "the grid has {0} blocks in {1}, but the limit is {2}", *Grid[Axis],
          "xyz"[Axis], MaxGrid[Axis]);
  }
  return {};
}

} // namespace cudalint::models
