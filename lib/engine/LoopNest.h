//===- LoopNest.h - The order in which blocks are run -----------*- C++ -*-===//
//
// A loop runs to its end before the code after it starts, so that each block
// sees all the paths that reach it at once.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ENGINE_LOOPNEST_H
#define CUDALINT_ENGINE_LOOPNEST_H

#include "ir/Module.h"

namespace cudalint::engine {

class LoopNest {
public:
  struct Region {
    /// In reverse post-order. An inner loop is here as its header alone.
    std::vector<uint32_t> Blocks;
    /// The variables that do not outlive one run through the region.
    std::vector<Id<ir::Variable>> Locals;

    /// It calls nothing, and writes only to local variables.
    bool IsScalar = true;
    /// It multiplies a variable by a constant, and so cannot run for long.
    bool Doubles = false;

    uint32_t header() const { return Blocks.front(); }
  };

  LoopNest(const ir::Module &M, const ir::Function &F);

  const Region &body() const { return Body; }
  /// The loop that starts at \p Block, or null.
  const Region *loopAt(uint32_t Block) const { return Loops[Block].get(); }
  bool isInLoop(uint32_t Block, uint32_t Header) const;
  bool isBackEdge(uint32_t From, uint32_t To) const {
    return Rank[To] <= Rank[From];
  }

private:
  Region Body;
  /// By header.
  std::vector<std::unique_ptr<Region>> Loops;
  /// By block, its place in reverse post-order.
  std::vector<uint32_t> Rank;
};

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_LOOPNEST_H
