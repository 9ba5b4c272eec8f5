//===- Value.cpp - What a thread computes with ----------------------------===//

#include "device/Value.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::device {

using ir::Operator;

uint64_t Value::identity() const {
  return mix(mix(Token, Number), Target ? Target.index() + 1 : 0);
}

static std::optional<bool> likelyOutcome(Operator Op, const Value &Left,
                                         const Value &Right) {
  if (Op == Operator::Equal || Op == Operator::NotEqual) {
    if (Left.Likely && Right.isNumber() && Right.Number == 0)
      return *Left.Likely == (Op == Operator::NotEqual);
    // Some thread may well have the number that is asked for.
    return (Left.has(Trait::ByThread) || Right.has(Trait::ByThread))
               ? std::nullopt
               : std::optional(Op == Operator::NotEqual);
  }
  const auto IsThreadsData = [](const Value &V) {
    return V.has(Trait::ByThread) && V.has(Trait::Data | Trait::Opaque);
  };
  if (IsThreadsData(Left) || IsThreadsData(Right))
    return std::nullopt;
  if (Left.isNumber() != Right.isNumber())
    return Left.isNumber();
  return Left.has(Trait::ByThread) || !Right.has(Trait::ByThread);
}

/// The sum, the difference or a multiple, which keep the known part apart.
static std::optional<Value> computeLinear(Operator Op, ir::Format Of,
                                          const Value &Left,
                                          const Value &Right) {
  Value Result;
  if (Op == Operator::Add && !(Left.Target && Right.Target)) {
    Result.Target = Left.Target ? Left.Target : Right.Target;
    Result.Token = Left.Token + Right.Token;
    Result.Number = int64_t(uint64_t(Left.Number) + uint64_t(Right.Number));
  } else if (Op == Operator::Subtract &&
             (!Right.Target || Right.Target == Left.Target)) {
    Result.Target = Right.Target ? Id<Region>() : Left.Target;
    Result.Token = Left.Token - Right.Token;
    Result.Number = int64_t(uint64_t(Left.Number) - uint64_t(Right.Number));
  } else if (Op == Operator::Multiply && !Left.Target && !Right.Target &&
             (Left.isNumber() || Right.isNumber())) {
    Result.Token = Left.Token * uint64_t(Right.Number) +
                   Right.Token * uint64_t(Left.Number);
    Result.Number = int64_t(uint64_t(Left.Number) * uint64_t(Right.Number));
  } else {
    return std::nullopt;
  }
  if (!Result.Target)
    Result.Number =
        ir::Format{Of.Bits, Result.Token == 0 && Of.IsUnsigned}.wrap(
            Result.Number);
  return Result;
}

static Value computeWithoutTraits(Operator Op, ir::Format Of, const Value &Left,
                                  const Value &Right,
                                  const ir::Instruction *By) {
  const bool IsComparison = ir::isComparison(Op);
  // Memory may change between two reads of one place.
  const auto IsSteady = [&](const Value &V) {
    return V.Target || (V.Token != 0 && V.Reading == 0 && !Of.IsFloating &&
                        !V.has(Trait::Data | Trait::Opaque));
  };
  const bool AreComparable = IsComparison && IsSteady(Left) &&
                             IsSteady(Right) && Left.Target == Right.Target &&
                             Left.Token == Right.Token;
  if ((Left.isNumber() && Right.isNumber()) || AreComparable) {
    if (const std::optional<ir::Computed> Exact = ir::compute(
            Op, AreComparable ? ir::Format() : Of, Left.Number, Right.Number)) {
      Value Result = Value::number(Exact->Number);
      if (Exact->HasWrapped && By && By->Written &&
          ir::isAccidentalWrap(Op, Of, Left.Number, Right.Number))
        Result.Overflow = By;
      return Result;
    }
  } else if (Left.Target && Right.isNumber() && Right.Number == 0 &&
             (Op == Operator::Equal || Op == Operator::NotEqual)) {
    return Value::number(Op == Operator::NotEqual);
  } else if (!Of.IsFloating && Of.Bits >= 32) {
    if (const std::optional<Value> Linear = computeLinear(Op, Of, Left, Right))
      return *Linear;
  }
  Value Result =
      Value::unknown(mix(mix(Left.identity(), Right.identity()), uint64_t(Op)));
  // If the unknown parts are multiples of 32, so must a difference be to
  // matter.
  if (const uint64_t Gap = Left.Token - Right.Token;
      Op == Operator::Less && Gap != 0 && !Of.IsFloating && !Left.Target)
    Result = Value::unknown(
        mix(Gap, int64_t(uint64_t(Left.Number) - uint64_t(Right.Number)) >>
                     llvm::countr_zero(Gap)));
  if (IsComparison)
    Result.Likely = likelyOutcome(Op, Left, Right);
  else if (Op == Operator::And && Left.Likely && Left.Likely == Right.Likely)
    Result.Likely = Left.Likely;
  else if (Op == Operator::And && Right.isNumber() && Right.Number < 0)
    Result.Target = Left.Target;
  return Result;
}

/// Whether it compares a place in the whole grid with one bound for all, so
/// that the first blocks pass whole.
static bool guardsTheGrid(const Value &Place, const Value &Bound) {
  return Place.has(Trait::Spread) &&
         !Bound.has(Trait::ByThread | Trait::ByBlock);
}

Value compute(Operator Op, ir::Format Of, const Value &Left, const Value &Right,
              const ir::Instruction *By) {
  Value Result = computeWithoutTraits(Op, Of, Left, Right, By);
  Result.Traits = Left.Traits | Right.Traits;
  if ((Op == Operator::Divide || Op == Operator::ShiftRight) &&
      !Result.isNumber() && Left.has(Trait::ByThread) && !Left.has(Trait::Data))
    Result.Traits |= Trait::Coarse;
  // A remainder or a mask starts again in every row.
  if (!Result.isNumber() &&
      llvm::is_contained(
          {Operator::Remainder, Operator::And, Operator::Or, Operator::Xor},
          Op) &&
      !Result.Likely)
    Result.Traits &= ~Trait::Spread;
  if (ir::isComparison(Op) && !Result.isNumber() &&
      Result.has(Trait::ByThread) && !guardsTheGrid(Left, Right) &&
      !guardsTheGrid(Right, Left))
    Result.Traits |= Trait::Narrow;
  if ((Left.Overflow || Right.Overflow) && ir::keepsMagnitude(Op))
    Result.Overflow = Left.Overflow ? Left.Overflow : Right.Overflow;
  return Result;
}

Value convert(const Value &Given, ir::Format From, ir::Format To,
              const ir::Instruction *By) {
  Value Result = Given;
  if (const auto Exact = Given.isNumber() ? ir::convert(Given.Number, From, To)
                                          : std::nullopt) {
    Result.Number = Exact->Number;
    if (To.Bits < 32)
      Result.Overflow = nullptr;
    else if (Exact->HasWrapped && By && By->Written && !Given.Overflow &&
             ir::isAccidentalWrap(Operator::Multiply, To, Given.Number, 0))
      Result.Overflow = By;
  } else if (Given.Target || From.IsFloating || To.IsFloating || To.Bits < 32) {
    Result = Value::unknown(mix(Given.identity(), To.Bits), Given.Traits);
    Result.Reading = Given.Reading;
  }
  return Result;
}

Value advance(const Value &Pointer, const Value &Count, int64_t Stride) {
  Value Result = Pointer;
  Result.Number = int64_t(uint64_t(Pointer.Number) +
                          uint64_t(Count.Number) * uint64_t(Stride));
  Result.Token +=
      (Count.Target ? Count.identity() : Count.Token) * uint64_t(Stride);
  Result.Traits |= Count.Traits;
  if (Count.Overflow)
    Result.Overflow = Count.Overflow;
  return Result;
}

} // namespace cudalint::device
