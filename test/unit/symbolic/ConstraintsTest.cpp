//===- ConstraintsTest.cpp - Branch conditions ----------------------------===//

#include "symbolic/Constraints.h"
#include "../support/Random.h"
#include "llvm/ADT/STLExtras.h"
#include "gtest/gtest.h"

namespace cudalint::symbolic {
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

TEST_F(ConstraintsTest, ACeilingFollowsFactorsAndSummands) {
  const Polynomial &Bytes = *Make.advance(Make.literal(8), X, 4)->Value;
  EXPECT_EQ(Known.ceiling(Bytes, Make), std::nullopt);
  Known.assume(*compare(Operator::Less, X, 10), true, Make);
  EXPECT_EQ(Known.ceiling(Bytes, Make), 44);
  Known.assume(*compare(Operator::Equal, X, 9), false, Make);
  EXPECT_EQ(Known.ceiling(Bytes, Make), 40);
  EXPECT_EQ(Known.ceiling(*Make.advance(Y, X, 1)->Value, Make), std::nullopt);
  EXPECT_EQ(Known.ceiling(*Make.advance(Make.literal(0), X, -1)->Value, Make),
            std::nullopt);
}

} // namespace
} // namespace cudalint::symbolic
