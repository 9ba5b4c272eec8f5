//===- Arithmetic.cpp - What operators do to numbers ----------------------===//

#include "ir/Arithmetic.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

namespace cudalint::ir {

/// Holds any sum of two 64-bit integers, of either signedness.
__extension__ using Wide = __int128;

int64_t Format::wrap(uint64_t Number) const {
  if (Bits >= 64)
    return int64_t(Number);
  return IsUnsigned ? int64_t(Number & llvm::maskTrailingOnes<uint64_t>(Bits))
                    : llvm::SignExtend64(Number, Bits);
}

Format formatOf(const Module &M, Id<Type> T) {
  const bool IsFloating = M.is(T, Type::Kind::Floating);
  if ((!IsFloating && !M.is(T, Type::Kind::Integer)) || M[T].Size == 0)
    return {};
  return {uint8_t(8 * M[T].Size), M[T].IsUnsigned, IsFloating};
}

std::optional<int64_t> encodeFloat(double Number) {
  if (std::isnan(Number))
    return std::nullopt;
  const auto Rank = llvm::bit_cast<int64_t>(std::abs(Number));
  return Number < 0 ? -Rank : Rank;
}

double decodeFloat(int64_t Held) {
  const auto Magnitude = llvm::bit_cast<double>(llvm::AbsoluteValue(Held));
  return Held < 0 ? -Magnitude : Magnitude;
}

static Wide widen(int64_t Number, Format Of) {
  return Of.IsUnsigned ? Wide(uint64_t(Number)) : Wide(Number);
}

static Computed narrow(Wide Exact, Format To) {
  const int64_t Number = To.wrap(uint64_t(Exact));
  return {Number, widen(Number, To) != Exact};
}

static std::optional<Computed> round(double Exact, Format To) {
  if (To.Bits != 32 && To.Bits != 64)
    return std::nullopt;
  const std::optional<int64_t> Held =
      encodeFloat(To.Bits == 32 ? float(Exact) : Exact);
  return Held ? std::optional(Computed{*Held}) : std::nullopt;
}

static std::optional<Computed> computeFloat(Operator Op, Format Of, double A,
                                            double B) {
  switch (Op) {
  case Operator::Add:
    return round(A + B, Of);
  case Operator::Subtract:
    return round(A - B, Of);
  case Operator::Multiply:
    return round(A * B, Of);
  case Operator::Divide:
    return B == 0 ? std::nullopt : round(A / B, Of);
  case Operator::Ceiling:
    return round(std::ceil(A), Of);
  case Operator::Floor:
    return round(std::floor(A), Of);
  case Operator::SquareRoot:
    return round(std::sqrt(A), Of);
  case Operator::Absolute:
    return round(std::abs(A), Of);
  default:
    return std::nullopt;
  }
}

static Computed multiply(Wide A, Wide B, Format Of) {
  Wide Product = 0;
  const bool IsHuge = __builtin_mul_overflow(A, B, &Product);
  Computed Result = narrow(Product, Of);
  Result.HasWrapped |= IsHuge;
  return Result;
}

std::optional<Computed> compute(Operator Op, Format Of, int64_t Left,
                                int64_t Right) {
  const bool NeedsOnlyOrder =
      isComparison(Op) || Op == Operator::Minimum || Op == Operator::Maximum;
  if (Of.IsFloating && !NeedsOnlyOrder)
    return computeFloat(Op, Of, decodeFloat(Left), decodeFloat(Right));
  if (Of.Bits > 64 && !Of.IsFloating)
    return std::nullopt;
  const Wide A = widen(Left, Of), B = widen(Right, Of);
  switch (Op) {
  case Operator::Add:
    return narrow(A + B, Of);
  case Operator::Subtract:
    return narrow(A - B, Of);
  case Operator::Multiply:
    return multiply(A, B, Of);
  case Operator::Divide:
  case Operator::Remainder:
    if (B == 0)
      return std::nullopt;
    return narrow(Op == Operator::Divide ? A / B : A % B, Of);
  case Operator::ShiftLeft:
  case Operator::ShiftRight:
    if (B < 0 || B >= Of.Bits)
      return std::nullopt;
    return Op == Operator::ShiftLeft ? multiply(A, Wide(1) << B, Of)
                                     : narrow(A >> B, Of);
  case Operator::And:
    return Computed{Left & Right};
  case Operator::Or:
    return Computed{Left | Right};
  case Operator::Xor:
    return Computed{Left ^ Right};
  case Operator::Minimum:
    return Computed{A < B ? Left : Right};
  case Operator::Maximum:
    return Computed{A < B ? Right : Left};
  case Operator::Equal:
    return Computed{A == B};
  case Operator::NotEqual:
    return Computed{A != B};
  case Operator::Less:
    return Computed{A < B};
  case Operator::LessOrEqual:
    return Computed{A <= B};
  case Operator::Absolute:
    return narrow(A < 0 ? -A : A, Of);
  case Operator::Ceiling:
  case Operator::Floor:
  case Operator::SquareRoot:
    return std::nullopt;
  }
  llvm_unreachable("covered switch");
}

std::optional<Computed> convert(int64_t Number, Format From, Format To) {
  if (From.Bits > 64 || To.Bits > 64)
    return std::nullopt;
  if (!From.IsFloating)
    return To.IsFloating ? round(double(widen(Number, From)), To)
                         : narrow(widen(Number, From), To);
  const double Real = decodeFloat(Number);
  if (To.IsFloating)
    return round(Real, To);
  // Out of range, the host and the device give different results.
  if (std::abs(Real) >= 0x1p64)
    return std::nullopt;
  const Computed Result = narrow(Wide(Real), To);
  return Result.HasWrapped ? std::nullopt : std::optional(Result);
}

bool keepsMagnitude(Operator Op) {
  return Op == Operator::Add || Op == Operator::Subtract ||
         Op == Operator::Multiply || Op == Operator::Divide ||
         Op == Operator::ShiftLeft;
}

bool isAccidentalWrap(Operator Op, Format Of, int64_t Left, int64_t Right) {
  // One that is just below zero comes back by an addition.
  if (Of.IsUnsigned && Op == Operator::Add && llvm::isInt<16>(int32_t(Left)))
    return false;
  return Of.Bits == 32 && Left >= 0 && Right >= 0 &&
         (!Of.IsUnsigned || (Op != Operator::Subtract && Right <= INT32_MAX));
}

} // namespace cudalint::ir
