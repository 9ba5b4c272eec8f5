//===- LastRound.cpp - The end of a counted loop --------------------------===//

#include "engine/LastRound.h"

namespace cudalint::engine {

using ir::Operator;

const Term &comparisonIn(const Term &Condition) {
  const Term *Test = &Condition.unnamed();
  while (Test->is(Operator::NotEqual) &&
         Test->Left->Is == Term::Kind::Operation &&
         ir::isComparison(Test->Left->Op))
    Test = Test->Left;
  return *Test;
}

/// The number that is all of a variable, or null.
static const Term *numberIn(const Contents *C) {
  return C && C->Cells.size() == 1 && C->Cells.front().Offset->asConstant() == 0
             ? C->Cells.front().Held.term()
             : nullptr;
}

std::optional<State> findLastRound(Machine &E, const State &Head,
                                   const State &Back, const Term &Condition,
                                   uint64_t Gap) {
  const Term &Test = comparisonIn(Condition);
  const bool IsStrict = Test.is(Operator::Less);
  if ((!IsStrict && !Test.is(Operator::LessOrEqual)) ||
      !Test.Right->constant() || !llvm::isInt<62>(*Test.Right->constant()) ||
      Gap == 0 || !llvm::isUInt<62>(Gap))
    return std::nullopt;
  for (const auto &[Holder, C] : Head.Objects) {
    const Term *Before = numberIn(C.get());
    if (!Before || Before->Value != Test.Left->Value ||
        !E.Store.variableOf(Holder))
      continue;
    const Term *After = numberIn(E.Store.find(Back, Holder));
    const std::optional<int64_t> Stride =
        After ? E.Make.apply(Operator::Subtract, After->Value, Before->Value)
                    ->asConstant()
              : std::nullopt;
    if (Stride <= 0)
      continue;
    const int64_t Rounds = (int64_t(Gap) - IsStrict) / *Stride;
    const int64_t Counter =
        *Test.Right->constant() - int64_t(Gap) + (Rounds * *Stride);
    State Last = Head;
    E.Store.store(Last, E.Store.pointerTo(Holder), C->Cells.front().Size,
                  Value::integer(E.Make.literal(Counter)));
    return Last;
  }
  return std::nullopt;
}

} // namespace cudalint::engine
