//===- ArithmeticTest.cpp - Polynomials, terms and their units ------------===//

#include "../support/Random.h"
#include "symbolic/Term.h"
#include "llvm/ADT/DenseSet.h"
#include "gtest/gtest.h"

namespace cudalint::symbolic {
namespace {

using ir::Operator;
using Point = std::array<int64_t, 3>;

constexpr int Rounds = 2000;

int64_t evaluate(const Polynomial &P, const Point &At) {
  int64_t Sum = 0;
  for (const Monomial &Each : P.monomials()) {
    int64_t Product = Each.Coefficient;
    for (const Atom Factor : Each.Atoms)
      Product *= At[Factor];
    Sum += Product;
  }
  return Sum;
}

Polynomial operator+(const Polynomial &A, const Polynomial &B) {
  return A.plus(B).value();
}
Polynomial operator-(const Polynomial &A, const Polynomial &B) {
  return A.minus(B).value();
}
Polynomial operator*(const Polynomial &A, const Polynomial &B) {
  return A.times(B).value();
}
Polynomial number(int64_t Value) { return Polynomial::constant(Value); }

class PolynomialTest : public testing::Test {
protected:
  /// Small enough that the product of three stays within the limits.
  Polynomial any() {
    Polynomial Sum;
    for (int Count = 0; Count != 2; ++Count) {
      Polynomial Product = number(Choose.between(-6, 6));
      for (int64_t Degree = Choose.between(0, 2); Degree != 0; --Degree)
        Product = Product * Polynomial::atom(Choose.between(0, 2));
      Sum = Sum + Product;
    }
    return Sum;
  }
  Point anyPoint(int64_t Low) {
    return {Choose.between(Low, 9), Choose.between(Low, 9),
            Choose.between(Low, 9)};
  }

  Random Choose;
  const Polynomial X = Polynomial::atom(0);
};

TEST_F(PolynomialTest, ObeysTheLawsOfARing) {
  for (int Round = 0; Round != Rounds; ++Round) {
    SCOPED_TRACE(Round);
    const Polynomial A = any(), B = any(), C = any();
    ASSERT_TRUE(A + B == B + A);
    ASSERT_TRUE(A * B == B * A);
    ASSERT_TRUE((A + B) + C == A + (B + C));
    ASSERT_TRUE((A * B) * C == A * (B * C));
    ASSERT_TRUE(A * (B + C) == A * B + A * C);
    ASSERT_TRUE(A + number(0) == A && A * number(1) == A);
    ASSERT_TRUE((A + B) - B == A);
    ASSERT_EQ(Polynomial::Hash()(A * B), Polynomial::Hash()(B * A));
  }
}

TEST_F(PolynomialTest, AgreesWithEvaluation) {
  for (int Round = 0; Round != Rounds; ++Round) {
    SCOPED_TRACE(Round);
    const Polynomial A = any(), B = any();
    const Point At = anyPoint(-9);
    const int64_t Left = evaluate(A, At), Right = evaluate(B, At);
    ASSERT_EQ(evaluate(A + B, At), Left + Right);
    ASSERT_EQ(evaluate(A - B, At), Left - Right);
    ASSERT_EQ(evaluate(A * B, At), Left * Right);
    ASSERT_EQ(A.constantPart(), evaluate(A, {}));
    ASSERT_EQ(evaluate(A.withoutConstant(), At), Left - A.constantPart());
    ASSERT_EQ(A.asConstant().has_value(), A.stride() == 0);
    ASSERT_TRUE(A.stride() == 0 ||
                (Left - A.constantPart()) % int64_t(A.stride()) == 0);
    ASSERT_TRUE(!A.isPositive() || evaluate(A, anyPoint(1)) > 0);
  }
}

TEST_F(PolynomialTest, DividesOnlyExactly) {
  for (int Round = 0; Round != Rounds; ++Round) {
    SCOPED_TRACE(Round);
    const Polynomial A = any();
    const int64_t Divisor = Choose.between(2, 12) * (Choose.flip() ? 1 : -1);
    ASSERT_TRUE((A * number(Divisor)).dividedBy(Divisor) == A);
    ASSERT_FALSE((A * number(Divisor) + number(1)).dividedBy(Divisor));
  }
  EXPECT_FALSE(X.dividedBy(0));
}

TEST_F(PolynomialTest, OverflowGivesNothing) {
  EXPECT_FALSE(number(INT64_MAX).plus(number(1)));
  EXPECT_FALSE(number(INT64_MIN).minus(number(1)));
  EXPECT_FALSE(number(0).minus(number(INT64_MIN)));
  EXPECT_FALSE(number(INT64_MIN).dividedBy(-1));
  EXPECT_FALSE((X * number(INT64_MAX)).times(number(2)));
  EXPECT_EQ((X * number(INT64_MIN)).stride(), uint64_t(1) << 63);
}

TEST_F(PolynomialTest, StopsAtItsLimits) {
  Polynomial Power = number(1), Sum;
  for (size_t Degree = 0; Degree != Polynomial::MaxDegree; ++Degree)
    Power = Power * X;
  EXPECT_FALSE(Power.times(X));
  for (Atom Each = 0; Each != Polynomial::MaxMonomials; ++Each)
    Sum = Sum + Polynomial::atom(Each);
  EXPECT_TRUE(Sum.plus(X));
  EXPECT_FALSE(Sum.plus(number(1)));
}

/// What C++ computes, for operands that it defines a result for.
int64_t compute(Operator Op, int64_t A, int64_t B) {
  switch (Op) {
  case Operator::Add:
    return A + B;
  case Operator::Subtract:
    return A - B;
  case Operator::Multiply:
    return A * B;
  case Operator::Divide:
    return A / B;
  case Operator::Remainder:
    return A % B;
  case Operator::ShiftLeft:
    return A << B;
  case Operator::ShiftRight:
    return A >> B;
  case Operator::And:
    return A & B;
  case Operator::Or:
    return A | B;
  case Operator::Xor:
    return A ^ B;
  case Operator::Minimum:
    return std::min(A, B);
  case Operator::Maximum:
    return std::max(A, B);
  case Operator::Equal:
    return A == B;
  case Operator::NotEqual:
    return A != B;
  case Operator::Less:
    return A < B;
  case Operator::LessOrEqual:
    return A <= B;
  default:
    llvm_unreachable("not an operator on two integers");
  }
}

class TermTest : public testing::Test {
protected:
  const Term *literal(int64_t Number) { return Make.literal(Number); }
  const Term *plus(const Term *A, const Term *B) {
    return Make.apply(Operator::Add, A, B);
  }
  const Term *times(const Term *A, const Term *B) {
    return Make.apply(Operator::Multiply, A, B);
  }
  const Term *over(const Term *A, const Term *B) {
    return Make.apply(Operator::Divide, A, B);
  }

  Random Choose;
  Terms Make;
  const Term *const N = Make.symbol();
  const Term *const M = Make.symbol();
  const Id<ir::Type> Float{0};
  const Term *const FloatSize = Make.sizeOf(Float, 4);
};

TEST_F(TermTest, FoldsConstantsAsTheLanguageDoes) {
  for (int Round = 0; Round != Rounds; ++Round) {
    const auto Op = Operator(Choose.between(0, int(Operator::LessOrEqual)));
    const bool IsShift =
        Op == Operator::ShiftLeft || Op == Operator::ShiftRight;
    const int64_t A = Choose.between(IsShift ? 0 : -40, 40);
    const int64_t B = Choose.between(1, 20);
    ASSERT_EQ(Make.apply(Op, literal(A), literal(B))->constant(),
              compute(Op, A, B))
        << A << " op" << int(Op) << ' ' << B;
  }
}

// This is what every conclusion about two sizes rests on.
TEST_F(TermTest, TermsOfOneValueAreEqualEverywhere) {
  for (int Round = 0; Round != 50; ++Round) {
    std::vector<std::pair<const Term *, int64_t>> Pool = {
        {N, Choose.between(0, 50)},
        {M, Choose.between(0, 50)},
        {literal(1), 1},
        {literal(2), 2},
        {literal(4), 4},
        {FloatSize, 4}};
    llvm::DenseMap<const Polynomial *, int64_t> Values;
    while (Pool.size() != 200) {
      const auto Op = Operator(Choose.between(0, int(Operator::LessOrEqual)));
      const auto [Left, A] = Choose.oneOf(Pool);
      const auto [Right, B] = Choose.oneOf(Pool);
      if (A < 0 || A > 10'000 || B < 1 || B > 30)
        continue;
      const Term *Result = Make.apply(Op, Left, Right);
      const int64_t Number = compute(Op, A, B);
      ASSERT_EQ(Result->constant().value_or(Number), Number);
      ASSERT_EQ(Values.try_emplace(Result->Value, Number).first->second,
                Number);
      Pool.emplace_back(Result, Number);
    }
  }
}

TEST_F(TermTest, UndefinedResultsAreUnknown) {
  EXPECT_FALSE(over(literal(1), literal(0))->constant());
  EXPECT_FALSE(over(literal(INT64_MIN), literal(-1))->constant());
  EXPECT_FALSE(plus(literal(INT64_MAX), literal(1))->constant());
  for (const int64_t Bits : {-1, 64})
    EXPECT_FALSE(
        Make.apply(Operator::ShiftLeft, literal(1), literal(Bits))->constant());
}

TEST_F(TermTest, DivisionDoesNotCancel) {
  const Term *Divisor = literal(48);
  EXPECT_NE(times(over(N, Divisor), Divisor)->Value, N->Value);
  EXPECT_EQ(over(times(N, Divisor), Divisor)->Value, N->Value);
  EXPECT_EQ(over(N, Divisor)->Value, over(N, Divisor)->Value);
  EXPECT_NE(over(N, Divisor)->Value, over(M, Divisor)->Value);
}

TEST_F(TermTest, TheFormTellsEqualConstantsApart) {
  const Term *Rows = Make.named(literal(4), Id<ir::Variable>(0), {});
  const Term *Columns = Make.named(literal(4), Id<ir::Variable>(1), {});
  EXPECT_EQ(Rows->Value, Columns->Value);
  EXPECT_NE(Rows->Form, Columns->Form);
  EXPECT_NE(Rows->Form, FloatSize->Form);
  EXPECT_EQ(times(Rows, Columns)->Form, times(Columns, Rows)->Form);
}

TEST_F(TermTest, ASizeofScalesUntilItIsDividedOut) {
  const Term *Bytes = plus(times(N, FloatSize), literal(16));
  EXPECT_EQ(Bytes->scale(), Float);
  EXPECT_EQ(over(Bytes, literal(2))->scale(), Float);
  EXPECT_FALSE(over(Bytes, FloatSize)->scale());
  EXPECT_FALSE(Make.apply(Operator::Less, Bytes, M)->scale());
  EXPECT_FALSE(Make.length(N, Float, {})->scale());
}

TEST_F(TermTest, AHugeDerivationKeepsItsValueAndScale) {
  const Term *Sum = times(N, FloatSize);
  for (int Doubling = 0; Doubling != 40; ++Doubling)
    Sum = plus(Sum, Sum);
  EXPECT_LT(Sum->Weight, 1000);
  EXPECT_EQ(Sum->Value, times(N, literal(int64_t(4) << 40))->Value);
  EXPECT_EQ(Sum->scale(), Float);
}

TEST_F(TermTest, WhatIsKeptIsDerivedAgainAfterASweep) {
  const auto Blocks = [&] { return over(plus(N, literal(255)), literal(256)); };
  const Term *Kept = Blocks();
  Make.keep(Kept->Value);
  Make.keep(N);
  const Polynomial *Value = Kept->Value;
  for (int Round = 0; Round != 3; ++Round) {
    Make.sweep();
    for (int Other = 0; Other != 20; ++Other)
      EXPECT_NE(over(Make.symbol(), literal(256))->Value, Value);
    EXPECT_EQ(Blocks()->Value, Value);
  }
}

TEST_F(TermTest, ASweepFreesRoomForNewTerms) {
  Make.keepAll();
  llvm::DenseSet<const void *> Used;
  for (int Round = 0; Round != 100; ++Round) {
    const Term *Unknown = Make.symbol();
    Used.insert_range(std::array<const void *, 2>{Unknown, Unknown->Value});
    Make.sweep();
  }
  EXPECT_EQ(Used.size(), 2U);
  EXPECT_EQ(times(N, M)->Value, times(M, N)->Value);
}

} // namespace
} // namespace cudalint::symbolic
