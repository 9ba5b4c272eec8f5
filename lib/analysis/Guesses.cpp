//===- Guesses.cpp - Branches that a caller may have ruled out ------------===//
//
// In `copy(p, "cpu")` the string says what the pointer is. The analysis keeps
// no strings, so it runs both arms, but must not blame the caller's pointer in
// either. What is wrong for every caller is still found, when the callee runs
// as an entry point.
//
//===----------------------------------------------------------------------===//

#include "analysis/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::analysis {

Value Interpreter::selector(const Value &Unknown) {
  if (const Term *Tested = asCondition(Unknown).term())
    Selectors.insert(Tested->Value);
  return Unknown;
}

bool Interpreter::hasSelector(const Term &Condition) const {
  return Selectors.contains(Condition.Value) ||
         (Condition.Left && hasSelector(*Condition.Left)) ||
         (Condition.Right && hasSelector(*Condition.Right));
}

void Interpreter::noteGuess(State &S, const Term &Condition,
                            uint32_t Arm) const {
  if (const Guess Made{Current, Arm}; Current->Caller &&
                                      hasSelector(Condition) &&
                                      !llvm::is_contained(S.Guesses, Made))
    S.Guesses.push_back(Made);
}

bool Interpreter::isGuessing(const Paths &P) {
  return llvm::any_of(P.front().Guesses, [&](Guess Each) {
    return llvm::all_of(
        P, [&](const State &S) { return llvm::is_contained(S.Guesses, Each); });
  });
}

} // namespace cudalint::analysis
