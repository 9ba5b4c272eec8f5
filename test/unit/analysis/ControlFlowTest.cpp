//===- ControlFlowTest.cpp - Branch conditions and loops ------------------===//

#include "../support/Random.h"
#include "analysis/Constraints.h"
#include "analysis/LoopNest.h"
#include "llvm/ADT/STLExtras.h"
#include "gmock/gmock.h"

using testing::ElementsAre;

namespace cudalint::analysis {
namespace {

using ir::Operator;

class ConstraintsTest : public testing::Test {
protected:
  /// Wide enough for every combination of the conditions' outcomes.
  static constexpr int64_t Reach = 16;
  using Point = std::pair<int64_t, int64_t>;

  /// A comparison, both as a term and as something that can be evaluated.
  struct Condition {
    const Term *Symbolic;
    std::function<bool(Point)> HoldsAt;
  };

  Condition anyCondition() {
    const int64_t Shift = Choose.between(-2, 2), Bound = Choose.between(-2, 2);
    const int64_t Weight = Choose.between(0, 1);
    const Operator Op =
        Choose.oneOf(std::array{Operator::Equal, Operator::NotEqual,
                                Operator::Less, Operator::LessOrEqual});
    const bool IsSwapped = Choose.flip(), IsNegated = Choose.flip();
    const Term *Left = Make.advance(X, Make.literal(Shift), 1);
    const Term *Right = Make.advance(Make.literal(Bound), Y, Weight);
    const Term *Test =
        IsSwapped ? Make.apply(Op, Right, Left) : Make.apply(Op, Left, Right);
    return {IsNegated ? compare(Operator::Equal, Test, 0) : Test,
            [=](Point At) {
              int64_t A = At.first + Shift, B = Bound + At.second * Weight;
              if (IsSwapped)
                std::swap(A, B);
              return IsNegated != (Op == Operator::Equal      ? A == B
                                   : Op == Operator::NotEqual ? A != B
                                   : Op == Operator::Less     ? A < B
                                                              : A <= B);
            }};
  }

  /// Assumes a few conditions, and returns the points that satisfy them.
  std::vector<Point> assumeSome(Constraints &Into) {
    std::vector<Point> Points;
    for (int64_t A = -Reach; A <= Reach; ++A)
      for (int64_t B = -Reach; B <= Reach; ++B)
        Points.emplace_back(A, B);
    for (int64_t Count = Choose.between(1, 3); Count != 0; --Count) {
      const Condition Assumed = anyCondition();
      const bool Holds = Choose.flip();
      Into.assume(*Assumed.Symbolic, Holds, Make);
      llvm::erase_if(Points,
                     [&](Point At) { return Assumed.HoldsAt(At) != Holds; });
    }
    return Points;
  }

  const Term *compare(Operator Op, const Term *Left, int64_t Right) {
    return Make.apply(Op, Left, Make.literal(Right));
  }
  std::optional<bool> decide(const Term *Test) {
    return Known.decide(*Test, Make);
  }
  Term *counter() {
    Term *Result = Make.symbol();
    Result->Varies = true;
    return Result;
  }

  Random Choose;
  Terms Make;
  Constraints Known;
  const Term *const X = Make.symbol();
  const Term *const Y = Make.symbol();
};

TEST_F(ConstraintsTest, DecisionsAgreeWithBruteForce) {
  int Decided = 0;
  for (int Round = 0; Round != 1000; ++Round) {
    Known = {};
    const std::vector<Point> Points = assumeSome(Known);
    const Condition Asked = anyCondition();
    if (const std::optional<bool> Answer = decide(Asked.Symbolic)) {
      ++Decided;
      for (const Point &At : Points)
        ASSERT_EQ(Asked.HoldsAt(At), *Answer) << "round " << Round;
    }
  }
  EXPECT_GT(Decided, 200);
}

TEST_F(ConstraintsTest, ASecondTestAgreesWithTheFirst) {
  for (int Round = 0; Round != 1000; ++Round) {
    Known = {};
    const Term *Test = anyCondition().Symbolic;
    const bool Holds = Choose.flip();
    ASSERT_EQ(decide(Test), std::nullopt) << "round " << Round;
    Known.assume(*Test, Holds, Make);
    ASSERT_EQ(decide(Test), Holds) << "round " << Round;
  }
}

TEST_F(ConstraintsTest, AnIntersectionKeepsWhatBothKnow) {
  Known.assume(*X, true, Make);
  Constraints Other = Known;
  Known.assume(*Y, true, Make);
  Other.assume(*Y, false, Make);
  Known.intersect(Other);
  EXPECT_EQ(decide(X), true);
  EXPECT_EQ(decide(Y), std::nullopt);
}

TEST_F(ConstraintsTest, ExtremeBoundsDoNotWrapAround) {
  Known.assume(*compare(Operator::LessOrEqual, X, INT64_MAX), true, Make);
  Known.assume(*compare(Operator::Less, X, INT64_MIN), false, Make);
  EXPECT_EQ(decide(X), std::nullopt);
}

TEST_F(ConstraintsTest, GuardsAndLimitsBoundAnIndex) {
  const Term *Row = counter();
  Term *Column = counter();
  Column->Limit = Y;
  const Term *Index =
      Make.apply(Operator::Add, Make.apply(Operator::Multiply, Row, Y), Column);
  EXPECT_EQ(Known.greatest(*Index, Make), nullptr);

  Known.assume(*Make.apply(Operator::Less, Row, X), true, Make);
  const Term *Greatest = Known.greatest(*Index, Make);
  ASSERT_NE(Greatest, nullptr);
  EXPECT_EQ(Make.advance(Greatest, Make.literal(1), 1)->Value,
            Make.apply(Operator::Multiply, X, Y)->Value);
  EXPECT_EQ(Known.greatest(*Make.apply(Operator::Subtract, X, Row), Make),
            nullptr);
}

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
} // namespace cudalint::analysis
