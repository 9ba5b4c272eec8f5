//===- GridFormulas.cpp - How a grid is computed --------------------------===//

#include "models/GridFormulas.h"

namespace cudalint::models {

using ir::Operator;

/// The outermost division that \p T comes from. Notes in \p Formula what is
/// done to it.
static const Term *findQuotient(const Term &T, GridFormula &Formula,
                                unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 16;
  if (Depth == MaxDepth)
    return nullptr;
  if (T.Is == Term::Kind::Symbol)
    return T.Exact && !T.isFree() ? findQuotient(*T.Exact, Formula, Depth + 1)
                                  : nullptr;
  if (T.is(Operator::Divide)) {
    Formula.Divides = true;
    Formula.CeilsInteger &= !T.Of.IsFloating;
    Formula.RoundsUp |=
        T.Left->is(Operator::Add) || T.Left->is(Operator::Subtract);
    return &T;
  }
  if (T.is(Operator::Ceiling))
    Formula.Divides = Formula.RoundsUp = Formula.CeilsInteger = true;
  else if (T.is(Operator::Multiply) || T.Is == Term::Kind::Length)
    return nullptr;
  for (const Term *Operand : {T.Left, T.Right}) {
    if (const Term *Found =
            Operand ? findQuotient(*Operand, Formula, Depth + 1) : nullptr) {
      Formula.RoundsUp |= T.is(Operator::Add) || T.Is == Term::Kind::Choice;
      return Found;
    }
  }
  return nullptr;
}

LaunchShape shapeOf(const Launch &Event, const Launch::Dimensions &Grid,
                    const Launch::Dimensions &Block,
                    symbolic::Witness &Values) {
  LaunchShape Shape{&Event};
  const auto ValueOf = [&](const Term *T) {
    const symbolic::Witness::Number Known =
        T ? Values.evaluate(*T) : symbolic::Witness::Number();
    return Known.Overflow ? std::nullopt : Known.Value;
  };
  Shape.SharedBytes = ValueOf(Event.SharedBytes);
  for (const unsigned Axis : llvm::seq(ir::AxisCount)) {
    Shape.Grid[Axis] = ValueOf(Grid[Axis]);
    Shape.Block[Axis] = ValueOf(Block[Axis]);
    GridFormula &Formula = Shape.Formulas[Axis];
    const Term *Quotient = findQuotient(*Grid[Axis], Formula);
    Formula.CeilsInteger &= Quotient != nullptr;
    if (Quotient && !Quotient->Of.IsFloating) {
      Formula.Quotient = Quotient->Written;
      Formula.Divided = Quotient->Left->Value;
      Formula.Dividend = ValueOf(Quotient->Left);
      Formula.Divisor = ValueOf(Quotient->Right);
    }
    if (Shape.Block[Axis])
      continue;
    constexpr int64_t LeastBlock = 32;
    Shape.HasBlockOfAll |=
        Formula.RoundsUp && Formula.Divisor >= LeastBlock &&
        !Block[Axis]->Value->asConstant() &&
        Quotient->Left->Value->withoutConstant() == *Block[Axis]->Value;
    GridFormula Other;
    const Term *Misplaced = findQuotient(*Block[Axis], Other);
    Shape.IsSwapped |= Misplaced && Other.RoundsUp &&
                       Shape.Grid[Axis] >= LeastBlock &&
                       Block[Axis]->unnamed().Op != Operator::Minimum &&
                       !Block[Axis]->HasChoice &&
                       ValueOf(Misplaced->Right) == Shape.Grid[Axis];
  }
  return Shape;
}

} // namespace cudalint::models
