//===- Precautions.cpp - Signs that the host has thought of a case --------===//

#include "models/Precautions.h"
#include "symbolic/Witness.h"

namespace cudalint::models {

using ir::Operator;

static symbolic::Symbols symbolsOf(const Term &Number) {
  symbolic::Symbols Open;
  symbolic::Witness(/*UsesDefaults=*/false).addOpenSymbols(Number, Open);
  return Open;
}

static bool compares(const Term &Condition, const Term &Number) {
  const Term &Test = Condition.unnamed();
  if (Test.Is != Term::Kind::Operation || !ir::isComparison(Test.Op))
    return false;
  return llvm::any_of(std::array{Test.Left, Test.Right}, [&](const Term *Side) {
    return Side->Value == Number.Value || compares(*Side, Number);
  });
}

bool isCompared(const Term &Number, const State &S) {
  return llvm::any_of(
      branchesSince(nullptr, S.Taken), [&](const symbolic::Path *Step) {
        return !Step->IsLoopTest && compares(*Step->Condition, Number);
      });
}

bool isBounded(const Term &Number, const State &S, Terms &Make) {
  return S.Known.ceiling(*Number.Value, Make) ||
         llvm::any_of(symbolsOf(Number), [&](const Term *Each) {
           return S.Known.ceiling(*Each->Value, Make).has_value();
         });
}

void Precautions::after(const ir::Instruction &I, State &S, Value &) {
  const Operator Op = I.Operation;
  if (!llvm::is_contained({Operator::Remainder, Operator::And, Operator::Or,
                           Operator::Multiply},
                          Op) ||
      isInKernel(E.site(I)))
    return;
  for (const auto &[Position, Each] : llvm::enumerate(I.Operands)) {
    const Value &Given = E.result(S, Each);
    if (Given.isPointer())
      Aligned.insert(Given.Target);
    else if (!Given.isInteger())
      continue;
    else if (Op == Operator::Remainder && Position == 0)
      Split.insert(Given.Number->Value);
    else if (const Term &Factor = Given.Number->unnamed();
             Op == Operator::Multiply && Factor.is(Operator::Divide) &&
             E.operand(S, I, 1 - Position).term() &&
             E.operand(S, I, 1 - Position).Number->Value == Factor.Right->Value)
      Split.insert(Factor.Left->Value);
  }
}

void Precautions::beforeUnknownCall(const ir::Instruction &I, Paths &P) {
  const ir::CallSite &Site = M[I.Site];
  if (isInKernel(E.site(I)))
    return;
  const bool Answers =
      Site.IsResultUsed && M.is(I.OfType, ir::Type::Kind::Integer) &&
      !(Site.Callee && api::returnsStatus(M, M[Site.Callee], I.OfType));
  for (const ir::Register Each : I.Operands)
    if (const Term *Given = E.result(P.front(), Each).term();
        Given &&
        (Answers || ir::isComparison(Given->unnamed().Op) || Given->HasChoice))
      Vetted.insert_range(symbolsOf(*Given));
}

void Precautions::onEntryEnd() {
  for (LaunchShape &Shape : llvm::drop_begin(Seen.Shapes, Retired))
    for (GridFormula &Formula : Shape.Formulas)
      Formula.HandlesRest =
          !Formula.RoundsUp &&
          Split.contains(std::exchange(Formula.Divided, nullptr));
  Retired = Seen.Shapes.size();
  Aligned.clear();
  Vetted.clear();
  Split.clear();
}

} // namespace cudalint::models
