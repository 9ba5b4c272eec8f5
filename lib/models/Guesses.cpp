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

static bool mentions(const Term &Condition,
                     const llvm::DenseSet<const Polynomial *> &Tests) {
  return Tests.contains(Condition.Value) ||
         (Condition.Left && mentions(*Condition.Left, Tests)) ||
         (Condition.Right && mentions(*Condition.Right, Tests));
}

void Guesses::after(const ir::Instruction &I, State &S, Value &Result) {
  if (I.Op == ir::Opcode::DynamicCast) {
    Result = selector(Store.unknownPointer());
    return;
  }
  const Value &Left = E.operand(S, I, 0), &Right = E.operand(S, I, 1);
  if ((I.Operation == ir::Operator::Less ||
       I.Operation == ir::Operator::LessOrEqual) &&
      Left.isPointer() && Right.isPointer() && Left.Target != Right.Target &&
      Objects[Left.Target].Is != Object::Kind::Summary &&
      Objects[Right.Target].Is != Object::Kind::Summary) {
    Make.keep(Result.Number->Value);
    AddressTests.insert(Result.Number->Value);
  }
}

std::optional<Value> Guesses::applyCall(const Call &Own, const Call &,
                                        State &) {
  if (Own.row().Does != api::Effect::Select)
    return std::nullopt;
  return selector(Store.unknown(Own.Where.At->OfType));
}

void Guesses::onBranch(State &S, const Term &Condition, uint32_t Arm) {
  const Guess Made{E.Current, Arm};
  const bool IsGuess =
      (E.Current->Caller && mentions(Condition, Selectors)) ||
      (!AddressTests.empty() && mentions(Condition, AddressTests));
  if (IsGuess && !llvm::is_contained(guessesOf(S), Made))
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
