//===- LoopNestTest.cpp - The order of blocks -----------------------------===//

#include "engine/LoopNest.h"
#include "../support/Random.h"
#include "llvm/ADT/STLExtras.h"
#include "gmock/gmock.h"

using testing::ElementsAre;

namespace cudalint::engine {
namespace {

using Graph = std::vector<llvm::SmallVector<uint32_t, 2>>;

LoopNest nestOf(const Graph &Successors) {
  ir::Function F;
  for (const auto &Each : Successors)
    F.Blocks.emplace_back().Successors = Each;
  return LoopNest(ir::Module(), F);
}

TEST(LoopNestTest, AJoinComesAfterBothArms) {
  const LoopNest Nest = nestOf({{2, 3}, {}, {1}, {1}, {0}});
  ASSERT_EQ(Nest.body().Blocks.size(), 4U) << "block 4 is unreachable";
  EXPECT_EQ(Nest.body().Blocks.back(), 1U);
  EXPECT_EQ(Nest.loopAt(0), nullptr);
}

TEST(LoopNestTest, AnInnerLoopStandsAsItsHeader) {
  const LoopNest Nest = nestOf({{1}, {2, 5}, {3, 4}, {2}, {1}, {}});
  EXPECT_THAT(Nest.body().Blocks, ElementsAre(0, 1, 5));
  ASSERT_TRUE(Nest.loopAt(1) && Nest.loopAt(2));
  EXPECT_THAT(Nest.loopAt(1)->Blocks, ElementsAre(1, 2, 4));
  EXPECT_THAT(Nest.loopAt(2)->Blocks, ElementsAre(2, 3));
  EXPECT_TRUE(Nest.isBackEdge(4, 1));
  EXPECT_FALSE(Nest.isBackEdge(2, 4));
}

TEST(LoopNestTest, ALoopWithTwoEntriesGetsOneHeader) {
  const LoopNest Nest = nestOf({{1, 2}, {2}, {1, 3}, {}});
  EXPECT_NE(Nest.loopAt(1) == nullptr, Nest.loopAt(2) == nullptr);
  EXPECT_NE(Nest.isBackEdge(1, 2), Nest.isBackEdge(2, 1));
  EXPECT_EQ(Nest.body().Blocks.back(), 3U);
}

/// Lists the blocks in the order in which they are first run.
void flatten(const LoopNest &Nest, const LoopNest::Region &R,
             std::vector<uint32_t> &Order) {
  for (const uint32_t Block : R.Blocks) {
    const LoopNest::Region *Inner = Nest.loopAt(Block);
    if (Inner && Inner != &R)
      flatten(Nest, *Inner, Order);
    else
      Order.push_back(Block);
  }
}

TEST(LoopNestTest, AnyGraphHasEachReachableBlockOnce) {
  Random Choose;
  for (int Round = 0; Round != 2000; ++Round) {
    SCOPED_TRACE(Round);
    Graph Successors(Choose.between(1, 10));
    for (auto &Each : Successors)
      for (int64_t Count = Choose.between(1, 2); Count != 0; --Count)
        Each.push_back(Choose.between(0, int64_t(Successors.size()) - 1));
    const LoopNest Nest = nestOf(Successors);

    std::vector<uint32_t> Reachable = {0}, Order;
    for (size_t Next = 0; Next != Reachable.size(); ++Next) {
      const uint32_t From = Reachable[Next];
      for (const uint32_t To : Successors[From]) {
        ASSERT_TRUE(!Nest.isBackEdge(From, To) || Nest.loopAt(To));
        if (!llvm::is_contained(Reachable, To))
          Reachable.push_back(To);
      }
    }
    flatten(Nest, Nest.body(), Order);
    llvm::sort(Order);
    llvm::sort(Reachable);
    ASSERT_EQ(Order, Reachable);
  }
}

} // namespace
} // namespace cudalint::engine
