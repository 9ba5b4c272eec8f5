//===- Guesses.cpp - Arms that a caller may have ruled out ----------------===//

#include "models/Guesses.h"
#include "engine/Evaluate.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::models {

namespace {
/// A block that a run of a function went to.
using Guess = std::pair<const Frame *, uint32_t>;

struct Taken {
  llvm::SmallVector<Guess, 2> Arms;
};
} // namespace

static llvm::ArrayRef<Guess> guessesOf(const State &S) {
  return S.Modelled.get<Taken>().Arms;
}

bool isGuessing(const Paths &P) {
  return llvm::any_of(guessesOf(P.front()), [&](Guess Each) {
    return llvm::all_of(P, [&](const State &S) {
      return llvm::is_contained(guessesOf(S), Each);
    });
  });
}

Value Guesses::selector(const Value &Unknown) {
  if (const Term *Tested = asCondition(E, Unknown).term()) {
    Make.keep(Tested->Value);
    Selectors.insert(Tested->Value);
  }
  return Unknown;
}

bool Guesses::hasSelector(const Term &Condition) const {
  return Selectors.contains(Condition.Value) ||
         (Condition.Left && hasSelector(*Condition.Left)) ||
         (Condition.Right && hasSelector(*Condition.Right));
}

void Guesses::after(const ir::Instruction &, State &, Value &Result) {
  Result = selector(Store.unknownPointer());
}

std::optional<Value> Guesses::applyCall(const Call &Own, const Call &,
                                        State &) {
  if (Own.row().Does != api::Effect::Select)
    return std::nullopt;
  return selector(Store.unknown(Own.Where.At->OfType));
}

void Guesses::onBranch(State &S, const Term &Condition, uint32_t Arm) {
  if (const Guess Made{E.Current, Arm}; E.Current->Caller &&
                                        hasSelector(Condition) &&
                                        !llvm::is_contained(guessesOf(S), Made))
    S.Modelled.edit<Taken>().Arms.push_back(Made);
}

void Guesses::onReturn(State &S) {
  if (!guessesOf(S).empty())
    llvm::erase_if(S.Modelled.edit<Taken>().Arms,
                   [&](Guess Each) { return Each.first == E.Current; });
}

void Guesses::joinPaths(Facts &Into, const Facts &From) {
  if (!Into.shares<Taken>(From))
    llvm::erase_if(Into.edit<Taken>().Arms, [&](Guess Each) {
      return !llvm::is_contained(From.get<Taken>().Arms, Each);
    });
}

} // namespace cudalint::models
