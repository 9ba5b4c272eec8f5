//===- NativeTest.cpp - Terms against native arithmetic -------------------===//
//
// Generates expressions over integers of every width and sign, and computes
// each as a term and in C++ itself.
//
//===----------------------------------------------------------------------===//

#include "../support/Random.h"
#include "symbolic/Bounds.h"
#include "symbolic/Witness.h"
#include <gtest/gtest.h>
#include <limits>

namespace cudalint::symbolic {
namespace {

using ir::Format;
using ir::Operator;

/// Calls \p Run with a value of the C++ type that has the format.
template <typename Visitor> auto withType(Format Of, Visitor Run) {
  switch (Of.Bits) {
  case 8:
    return Of.IsUnsigned ? Run(uint8_t()) : Run(int8_t());
  case 16:
    return Of.IsUnsigned ? Run(uint16_t()) : Run(int16_t());
  case 32:
    return Of.IsUnsigned ? Run(uint32_t()) : Run(int32_t());
  default:
    return Of.IsUnsigned ? Run(uint64_t()) : Run(int64_t());
  }
}

/// Nothing where C++ defines no result.
template <typename T> std::optional<int64_t> natively(Operator Op, T A, T B) {
  T Result = 0;
  bool Overflows = false;
  const bool Divides =
      B != 0 && !(std::is_signed_v<T> && A == std::numeric_limits<T>::min() &&
                  B == T(-1));
  const bool Shifts = uint64_t(B) < 8 * sizeof(T);
  switch (Op) {
  case Operator::Add:
    Overflows = __builtin_add_overflow(A, B, &Result);
    break;
  case Operator::Subtract:
    Overflows = __builtin_sub_overflow(A, B, &Result);
    break;
  case Operator::Multiply:
    Overflows = __builtin_mul_overflow(A, B, &Result);
    break;
  case Operator::Divide:
    return Divides ? std::optional<int64_t>(A / B) : std::nullopt;
  case Operator::Remainder:
    return Divides ? std::optional<int64_t>(A % B) : std::nullopt;
  case Operator::ShiftLeft:
    return Shifts ? std::optional<int64_t>(T(uint64_t(A) << B)) : std::nullopt;
  case Operator::ShiftRight:
    return Shifts ? std::optional<int64_t>(A >> B) : std::nullopt;
  case Operator::And:
    return A & B;
  case Operator::Or:
    return A | B;
  case Operator::Xor:
    return A ^ B;
  case Operator::Minimum:
    return std::min(A, B);
  default:
    return std::max(A, B);
  }
  return Overflows && std::is_signed_v<T> ? std::nullopt
                                          : std::optional<int64_t>(Result);
}

class NativeTest : public testing::Test {
protected:
  struct Sample {
    const Term *Made;
    int64_t Expected;
  };

  Format anyFormat(int64_t LeastPower) {
    return {uint8_t(1 << Choose.between(LeastPower, 6)),
            Choose.between(0, 1) == 1};
  }

  int64_t anyNumber(Format Of) {
    const uint64_t Edge =
        Choose.between(0, 1) == 0 ? 0 : uint64_t(1) << Choose.between(0, 63);
    return cast(int64_t(Edge + Choose.between(-40, 40)), Of);
  }

  static int64_t cast(int64_t Number, Format To) {
    return withType(To,
                    [&](auto Like) { return int64_t(decltype(Like)(Number)); });
  }

  Sample generate(Format Of, unsigned Depth) {
    if (Depth == 0) {
      const int64_t Number = anyNumber(Of);
      const bool IsInput = HasInputs && Choose.between(0, 1) == 0;
      return {IsInput ? Make.input(Origin::Input, Number)
                      : Make.literal(Number),
              Number};
    }
    // Operands are promoted, so only a conversion gives a short number.
    if (Of.Bits < 32 || Choose.between(0, 3) == 0) {
      const Format From = anyFormat(3);
      const Sample Inner = generate(From, Depth - 1);
      return {Make.convert(Inner.Made, From, Of), cast(Inner.Expected, Of)};
    }
    const Sample A = generate(Of, Depth - 1),
                 B = generate(Of, Choose.between(0, Depth - 1));
    const auto Op = Operator(Choose.between(0, int(Operator::Maximum)));
    const std::optional<int64_t> Result = withType(Of, [&](auto Like) {
      return natively<decltype(Like)>(Op, A.Expected, B.Expected);
    });
    return Result ? Sample{Make.compute(Op, Of, A.Made, B.Made), *Result} : A;
  }

  static constexpr int Rounds = 20'000;
  Random Choose;
  Terms Make;
  bool HasInputs = false;
};

TEST_F(NativeTest, ConstantsFoldAsInCxx) {
  for (int Round = 0; Round != Rounds; ++Round) {
    const Sample Each = generate(anyFormat(5), 4);
    ASSERT_EQ(Each.Made->constant(), Each.Expected) << "round " << Round;
  }
}

TEST_F(NativeTest, AWitnessComputesAsCxxDoes) {
  HasInputs = true;
  for (int Round = 0; Round != Rounds; ++Round) {
    const Sample Each = generate(anyFormat(5), 4);
    ASSERT_EQ(Witness(/*UsesDefaults=*/true).evaluate(*Each.Made).Value,
              Each.Expected)
        << "round " << Round;
  }
}

TEST_F(NativeTest, BoundsNeverContradictCxx) {
  HasInputs = true;
  int Decided = 0;
  for (int Round = 0; Round != Rounds; ++Round) {
    const Format Of = anyFormat(5);
    const Sample A = generate(Of, 3), B = generate(Of, 1);
    const Term *IsLess = Make.compute(Operator::Less, Of, A.Made, B.Made);
    const std::optional<bool> Verdict = decideByBounds(
        *IsLess, [](const Polynomial &, llvm::ConstantRange &) {});
    if (!Verdict || IsLess->constant())
      continue;
    ++Decided;
    ASSERT_EQ(Verdict, Of.IsUnsigned
                           ? uint64_t(A.Expected) < uint64_t(B.Expected)
                           : A.Expected < B.Expected)
        << "round " << Round;
  }
  EXPECT_GT(Decided, Rounds / 20);
}

} // namespace
} // namespace cudalint::symbolic
