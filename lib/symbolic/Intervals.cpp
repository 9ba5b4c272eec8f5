//===- Intervals.cpp - How far an index reaches ---------------------------===//

#include "symbolic/Intervals.h"
#include "symbolic/Bounds.h"
#include "llvm/Support/MathExtras.h"

namespace cudalint::symbolic {

using ir::Operator;

static constexpr int64_t Far = Interval::Far;

static bool isFar(int64_t End) { return End <= -Far || End >= Far; }

static int64_t confine(int64_t End) { return std::clamp(End, -Far, Far); }

static Interval sum(Interval A, Interval B) {
  return {isFar(A.Low) || isFar(B.Low) ? -Far : confine(A.Low + B.Low),
          isFar(A.High) || isFar(B.High) ? Far : confine(A.High + B.High)};
}

static Interval product(Interval A, Interval B) {
  Interval Result{Far, -Far};
  for (const int64_t Left : {A.Low, A.High}) {
    for (const int64_t Right : {B.Low, B.High}) {
      int64_t Corner = 0;
      if (llvm::MulOverflow(Left, Right, Corner))
        Corner = (Left < 0) == (Right < 0) ? Far : -Far;
      Result = {std::min(Result.Low, confine(Corner)),
                std::max(Result.High, confine(Corner))};
    }
  }
  return Result;
}

static Interval compute(Operator Op, Interval A, Interval B) {
  const bool Divides = A.Low >= 0 && B.Low > 0;
  switch (Op) {
  case Operator::Add:
    return sum(A, B);
  case Operator::Subtract:
    return sum(A, {-B.High, -B.Low});
  case Operator::Multiply:
    return product(A, B);
  case Operator::Divide:
    return Divides
               ? Interval{A.Low / B.High, isFar(A.High) ? Far : A.High / B.Low}
               : Interval();
  case Operator::Remainder:
    return Divides ? Interval{0, isFar(B.High) ? A.High : B.High - 1}
                   : Interval();
  default:
    return {};
  }
}

/// What the derivation alone shows.
static Interval derive(const Term &Index, const Constraints &Known,
                       Witness &Values, Terms &Make) {
  const auto Of = [&](const Term *Part) {
    return intervalOf(*Part, Known, Values, Make);
  };
  if (Index.Limit)
    return {0, sum(Of(Index.Limit), {-1, -1}).High};
  if (!Index.Left || Index.HasWrapped)
    return {};
  if (Index.Is != Term::Kind::Operation)
    return Of(Index.Left);
  // An unknown that an index is multiplied by is the length of a row.
  const auto AsOperand = [&](const Term *Part, const Term *Other) {
    const Interval Own = Of(Part);
    const bool IsLength = Index.is(Operator::Multiply) && Other->Varies &&
                          !Part->Varies && isFar(Own.Low) && isFar(Own.High);
    return IsLength ? Interval{0, Far} : Own;
  };
  return compute(Index.Op, AsOperand(Index.Left, Index.Right),
                 AsOperand(Index.Right, Index.Left));
}

Interval intervalOf(const Term &Index, const Constraints &Known,
                    Witness &Values, Terms &Make) {
  if (const std::optional<int64_t> Exact = Values.evaluate(Index).Value)
    return isFar(*Exact) ? Interval() : Interval{*Exact, *Exact};
  Interval Result = derive(Index, Known, Values, Make);
  for (const Term *Most : Known.guardsOn(*Index.Value, Make))
    Result.High = std::min(Result.High,
                           confine(Values.evaluate(*Most).Value.value_or(Far)));
  if (Result.Low > Result.High)
    return {};
  llvm::ConstantRange Bounds = between(Result.Low, Result.High);
  Known.tighten(*Index.Value, Bounds);
  return Bounds.isEmptySet()
             ? Result
             : Interval{confine(Bounds.getSignedMin().getSExtValue()),
                        confine(Bounds.getSignedMax().getSExtValue())};
}

} // namespace cudalint::symbolic
