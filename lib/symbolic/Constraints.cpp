//===- Constraints.cpp - What a path's branches have shown ----------------===//

#include "symbolic/Constraints.h"
#include "symbolic/Bounds.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace cudalint::symbolic {

using ir::Operator;

/// Past this many facts the oldest is dropped.
static constexpr size_t MaxFacts = 48;
/// The branches that are taken to have led to a choice.
static constexpr unsigned MaxFollowed = 3;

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

void Constraints::tighten(const Polynomial &Number,
                          llvm::ConstantRange &Bounds) const {
  // Only a value at an end can be excluded, so both orders are tried.
  for (const Range &Known :
       llvm::concat<const Range>(Ranges, llvm::reverse(Ranges))) {
    if (Known.Subject != &Number || Known.Low > Known.High)
      continue;
    const llvm::ConstantRange Own = between(Known.Low, Known.High);
    Bounds =
        Known.IsExcluded ? Bounds.difference(Own) : Bounds.intersectWith(Own);
  }
}

static const Term *asChoice(const Term &T) {
  const Term *Exact = T.unnamed().Exact;
  return Exact && Exact->Is == Term::Kind::Choice ? Exact : nullptr;
}

/// One of the ways in which an operand of a condition got its value.
struct Constraints::Case {
  /// What is known if that way was taken.
  Constraints Known;
  /// The condition, with that value.
  const Term *Condition;
};

/// Empty if no operand is a choice. Otherwise the cases that are still open.
llvm::SmallVector<Constraints::Case, 2>
Constraints::casesOf(const Term &Condition, Terms &Make,
                     unsigned Splits) const {
  if (Splits == 0 || !Condition.HasChoice)
    return {};
  const Comparison C = comparisonFor(Condition, /*Holds=*/true, Make);
  const bool IsLeft = asChoice(*C.Left);
  const Term *Choice = asChoice(IsLeft ? *C.Left : *C.Right);
  if (!Choice)
    return {};
  llvm::SmallVector<Case, 2> Cases;
  for (const auto [Way, Value] : llvm::zip_equal(
           Choice->Ways->Ways, std::array{Choice->Left, Choice->Right})) {
    Case Own{*this, IsLeft ? Make.apply(C.Op, Value, C.Right)
                           : Make.apply(C.Op, C.Left, Value)};
    if (Own.Known.follow(Choice->Ways->Parent, Way, Make, Splits - 1))
      Cases.push_back(std::move(Own));
  }
  return Cases;
}

/// Assumes the last branches since \p Start, unless one cannot have been taken.
bool Constraints::follow(const Path *Start, const Path *Taken, Terms &Make,
                         unsigned Splits) {
  for (unsigned Count = 0; Taken && Taken != Start && Count != MaxFollowed;
       Taken = Taken->Parent, ++Count) {
    if (!Taken->Condition)
      continue;
    const std::optional<bool> Known = decide(*Taken->Condition, Make, Splits);
    if (!Known)
      assume(*Taken->Condition, Taken->Holds, Make, Splits);
    else if (*Known != Taken->Holds)
      return false;
  }
  return true;
}

std::optional<bool> Constraints::decide(const Term &Condition, Terms &Make,
                                        unsigned Splits) const {
  if (const std::optional<int64_t> Known = Condition.constant())
    return *Known != 0;
  for (const bool Holds : {true, false}) {
    const Comparison C = comparisonFor(Condition, Holds, Make);
    if (const std::optional<Range> Wanted =
            rangeOf(C.Op, *C.Left, *C.Right, Make);
        Wanted && contradicts(*Wanted))
      return !Holds;
  }
  if (const std::optional<bool> Known =
          decideByBounds(Condition, [&](const Polynomial &Number,
                                        llvm::ConstantRange &Bounds) {
            tighten(Number, Bounds);
          }))
    return Known;
  std::optional<bool> Agreed;
  for (const Case &Each : casesOf(Condition, Make, Splits)) {
    const std::optional<bool> Outcome =
        Each.Known.decide(*Each.Condition, Make, Splits - 1);
    if (!Outcome || Agreed == !*Outcome)
      return std::nullopt;
    Agreed = Outcome;
  }
  return Agreed;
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

void Constraints::assume(const Term &Condition, bool Holds, Terms &Make,
                         unsigned Splits) {
  llvm::SmallVector<Case, 2> Cases = casesOf(Condition, Make, Splits);
  llvm::erase_if(Cases, [&](const Case &Each) {
    return Each.Known.decide(*Each.Condition, Make, Splits - 1) == !Holds;
  });
  if (Cases.size() == 1) {
    *this = std::move(Cases.front().Known);
    assume(*Cases.front().Condition, Holds, Make, Splits - 1);
  }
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

llvm::SmallVector<const Term *, 2>
Constraints::guardsOn(const Polynomial &Index, Terms &Make) const {
  llvm::SmallVector<const Term *, 2> Bounds;
  for (const Guard &G : Guards)
    if (const std::optional<int64_t> Ahead =
            Make.apply(Operator::Subtract, G.Index, &Index)->asConstant())
      Bounds.push_back(
          Make.apply(Operator::Subtract, G.Greatest, Make.literal(*Ahead)));
  return Bounds;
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
