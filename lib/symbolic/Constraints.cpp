//===- Constraints.cpp - What a path's branches have shown ----------------===//

#include "symbolic/Constraints.h"
#include "symbolic/Bounds.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace cudalint::symbolic {

using ir::Operator;

/// Past this many facts the oldest is dropped.
static constexpr size_t MaxFacts = 48;

namespace {
struct Comparison {
  Operator Op;
  const Term *Left;
  const Term *Right;
};
} // namespace

/// The comparison that is true when \p Condition has the value \p Holds.
static Comparison comparisonFor(const Term &Condition, bool Holds,
                                Terms &Make) {
  const Term &T = Condition.unnamed();
  if (T.Is != Term::Kind::Operation || !ir::isComparison(T.Op))
    return {Holds ? Operator::NotEqual : Operator::Equal, &T, Make.literal(0)};
  if (T.Op == Operator::Equal || T.Op == Operator::NotEqual) {
    const bool IsEqual = (T.Op == Operator::Equal) == Holds;
    if (T.Right->constant() == 0)
      return comparisonFor(*T.Left, !IsEqual, Make);
    return {IsEqual ? Operator::Equal : Operator::NotEqual, T.Left, T.Right};
  }
  if (Holds)
    return {T.Op, T.Left, T.Right};
  return {T.Op == Operator::Less ? Operator::LessOrEqual : Operator::Less,
          T.Right, T.Left};
}

std::optional<Constraints::Range> Constraints::rangeOf(Operator Op,
                                                       const Term &Left,
                                                       const Term &Right,
                                                       Terms &Make) {
  const Polynomial *Difference =
      Make.apply(Operator::Subtract, Left.Value, Right.Value);
  if (Difference->asConstant())
    return std::nullopt;
  // `a - b` and `b - a` must be the same subject.
  const bool IsFlipped = Difference->monomials().back().Coefficient < 0;
  if (IsFlipped)
    Difference = Make.apply(Operator::Subtract, Right.Value, Left.Value);
  const int64_t Constant = Difference->constantPart();
  if (Constant < INT64_MIN + 2 || Constant > INT64_MAX - 2)
    return std::nullopt;
  Range Result{
      Make.apply(Operator::Subtract, Difference, Make.constant(Constant)),
      -Constant, -Constant, Op == Operator::NotEqual};
  if (Op == Operator::Less || Op == Operator::LessOrEqual) {
    const int64_t Gap = Op == Operator::Less ? 1 : 0;
    Result.Low = IsFlipped ? Result.Low + Gap : INT64_MIN;
    Result.High = IsFlipped ? INT64_MAX : Result.High - Gap;
  }
  // So must `n` and `4 * n`.
  if (const auto Factor = int64_t(Result.Subject->stride());
      Factor > 1 && (!Result.IsExcluded || Constant % Factor == 0)) {
    Result.Subject =
        Make.apply(Operator::Divide, Result.Subject, Make.constant(Factor));
    if (Result.Low != INT64_MIN)
      Result.Low = llvm::divideCeilSigned(Result.Low, Factor);
    if (Result.High != INT64_MAX)
      Result.High = llvm::divideFloorSigned(Result.High, Factor);
  }
  return Result;
}

bool Constraints::contradicts(const Range &Wanted) const {
  int64_t Low = Wanted.IsExcluded ? INT64_MIN : Wanted.Low;
  int64_t High = Wanted.IsExcluded ? INT64_MAX : Wanted.High;
  for (const Range &Known : Ranges) {
    if (Known.Subject == Wanted.Subject && !Known.IsExcluded) {
      Low = std::max(Low, Known.Low);
      High = std::min(High, Known.High);
    }
  }
  if (Low != High)
    return Low > High;
  const Range Excluded{Wanted.Subject, Low, Low, true};
  return Wanted == Excluded || llvm::is_contained(Ranges, Excluded);
}

namespace {
/// A flag that is set on one arm of a branch, and is compared with a constant.
struct FlagTest {
  /// That arm.
  const Path *Arm;
  /// The outcome of the comparison after that arm, and after the other.
  std::array<bool, 2> Outcomes;
};
} // namespace

static std::optional<FlagTest> asFlagTest(const Term &Condition, Terms &Make) {
  if (!Condition.HasChoice)
    return std::nullopt;
  const Comparison C = comparisonFor(Condition, /*Holds=*/true, Make);
  const Term *Flag = C.Left->unnamed().Exact;
  if (!Flag || Flag->Is != Term::Kind::Choice || !C.Right->constant() ||
      !Flag->Left->constant() || !Flag->Right->constant())
    return std::nullopt;
  const auto [First, Second] = Flag->Ways->Ways;
  if (!First || !Second || !First->Condition ||
      First->Condition != Second->Condition ||
      First->Parent != Second->Parent || First->Holds == Second->Holds)
    return std::nullopt;
  const auto Outcome = [&](const Term *Value) {
    return Make.apply(C.Op, Value->Value, C.Right->Value)->asConstant() != 0;
  };
  return FlagTest{First, {Outcome(Flag->Left), Outcome(Flag->Right)}};
}

std::optional<bool> Constraints::decide(const Term &Condition,
                                        Terms &Make) const {
  if (const std::optional<int64_t> Known = Condition.constant())
    return *Known != 0;
  if (const std::optional<FlagTest> Test = asFlagTest(Condition, Make)) {
    if (Test->Outcomes[0] == Test->Outcomes[1])
      return Test->Outcomes[0];
    if (const std::optional<bool> Cause = decide(*Test->Arm->Condition, Make))
      return Test->Outcomes[*Cause != Test->Arm->Holds];
  }
  for (const bool Holds : {true, false}) {
    const Comparison C = comparisonFor(Condition, Holds, Make);
    if (const std::optional<Range> Wanted =
            rangeOf(C.Op, *C.Left, *C.Right, Make);
        Wanted && contradicts(*Wanted))
      return !Holds;
  }
  return decideByBounds(Condition);
}

template <typename T>
static void remember(llvm::SmallVectorImpl<T> &Facts, T Fact) {
  if (Facts.size() == MaxFacts)
    Facts.erase(Facts.begin());
  Facts.push_back(Fact);
}

/// Whether it keeps an index inside a buffer or off its edge, or picks the
/// first.
static bool admitsSomeIndex(const Comparison &C) {
  if (C.Left->Varies == C.Right->Varies)
    return C.Left->Varies && C.Op != Operator::Equal &&
           C.Op != Operator::NotEqual;
  const Term &Index = C.Left->Varies ? *C.Left : *C.Right;
  const std::optional<int64_t> Bound =
      (C.Left->Varies ? C.Right : C.Left)->constant();
  if (C.Op == Operator::Equal)
    return Bound >= 0;
  if (C.Op == Operator::NotEqual)
    return !Index.unnamed().is(Operator::And);
  return C.Left->Varies ? Bound.value_or(1) > 0 : Bound.has_value();
}

void Constraints::assume(const Term &Condition, bool Holds, Terms &Make) {
  if (const std::optional<FlagTest> Test = asFlagTest(Condition, Make))
    assume(*Test->Arm->Condition,
           Test->Arm->Holds == (Test->Outcomes[0] == Holds), Make);
  const Comparison C = comparisonFor(Condition, Holds, Make);
  if (std::optional<Range> Fact = rangeOf(C.Op, *C.Left, *C.Right, Make)) {
    Fact->IsChoice = !admitsSomeIndex(C);
    remember(Ranges, *Fact);
  }
  if (!C.Left->Varies || C.Right->Varies)
    return;
  if (C.Op == Operator::LessOrEqual)
    remember(Guards, Guard{C.Left->Value, C.Right});
  else if (C.Op == Operator::Less)
    remember(Guards,
             Guard{C.Left->Value,
                   Make.apply(Operator::Subtract, C.Right, Make.literal(1))});
}

void Constraints::intersect(const Constraints &Other) {
  llvm::erase_if(Ranges, [&](const Range &R) {
    return !llvm::is_contained(Other.Ranges, R);
  });
  llvm::erase_if(Guards, [&](const Guard &Own) {
    return llvm::none_of(Other.Guards, [&](const Guard &G) {
      return G.Index == Own.Index && G.Greatest->Value == Own.Greatest->Value;
    });
  });
}

std::optional<int64_t> Constraints::ceiling(const Polynomial &Number,
                                            Terms &Make) const {
  if (const std::optional<int64_t> Known = Number.asConstant())
    return Known;
  const Polynomial Unknown = Number.withoutConstant();
  std::optional<int64_t> Lowest;
  for (const Range &Known : Ranges) {
    if (Known.IsExcluded || Known.High == INT64_MAX)
      continue;
    const int64_t Factor = Unknown.monomials().back().Coefficient /
                           Known.Subject->monomials().back().Coefficient;
    int64_t High = Known.High;
    while (High > Known.Low &&
           llvm::is_contained(Ranges, Range{Known.Subject, High, High, true}))
      --High;
    if (Factor > 0 &&
        *Make.apply(Operator::Multiply, Known.Subject, Make.constant(Factor)) ==
            Unknown &&
        !llvm::MulOverflow(High, Factor, High) &&
        !llvm::AddOverflow(High, Number.constantPart(), High))
      Lowest = std::min(Lowest.value_or(High), High);
  }
  return Lowest;
}

std::optional<int64_t> Constraints::floor(const Polynomial &Number,
                                          Terms &Make) const {
  const Polynomial Unknown = Number.withoutConstant();
  const auto Factor = int64_t(Unknown.stride());
  std::optional<int64_t> Highest;
  for (const Range &Known : Ranges) {
    int64_t Low = Known.IsExcluded ? 1 : Known.Low;
    if ((Known.IsExcluded ? Known.Low == 0 : Known.Low != INT64_MIN) &&
        *Make.apply(Operator::Multiply, Known.Subject, Make.constant(Factor)) ==
            Unknown &&
        !llvm::MulOverflow(Low, Factor, Low) &&
        !llvm::AddOverflow(Low, Number.constantPart(), Low))
      Highest = std::max(Highest.value_or(Low), Low);
  }
  return Highest;
}

size_t Constraints::choices() const {
  return llvm::count_if(Ranges, [](const Range &R) { return R.IsChoice; });
}

const Term *Constraints::greatest(const Term &Index, Terms &Make) const {
  if (!Index.Varies)
    return &Index;
  // The outermost guard is the one that keeps the index inside the buffer.
  for (const Guard &G : Guards)
    if (G.Index == Index.Value)
      return G.Greatest;
  if (Index.Is == Term::Kind::Symbol)
    return Index.Limit
               ? Make.apply(Operator::Subtract, Index.Limit, Make.literal(1))
               : nullptr;
  if (Index.Is != Term::Kind::Operation)
    return greatest(*Index.Left, Make);

  if (Index.Op == Operator::Remainder && !Index.Right->Varies)
    return Make.apply(Operator::Subtract, Index.Right, Make.literal(1));
  const bool GrowsWithBoth =
      Index.Op == Operator::Add || Index.Op == Operator::Multiply;
  const bool GrowsWithLeft =
      Index.Op == Operator::Subtract || Index.Op == Operator::Divide;
  if (!GrowsWithBoth && !(GrowsWithLeft && !Index.Right->Varies))
    return nullptr;
  const Term *Left = greatest(*Index.Left, Make);
  const Term *Right = Left ? greatest(*Index.Right, Make) : nullptr;
  return Right ? Make.apply(Index.Op, Left, Right) : nullptr;
}

} // namespace cudalint::symbolic
