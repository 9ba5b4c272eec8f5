//===- PitchedSteps.cpp - Indexing into pitched memory --------------------===//

#include "checks/PitchedSteps.h"
#include "checks/Spelling.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using namespace analysis;
using ir::Operator;
using ir::Precedence;
using Shape = ir::Syntax::Shape;

/// The expression that put \p Part into a variable on its way into \p T, if
/// any.
static Id<ir::Syntax> definitionOf(const Term &T, const Term &Part) {
  if (T.Is == Term::Kind::Named && T.Left == &Part)
    return T.Written;
  for (const Term *Each : {T.Left, T.Right})
    if (const Id<ir::Syntax> Found =
            Each ? definitionOf(*Each, Part) : Id<ir::Syntax>())
      return Found;
  return {};
}

/// Rewrites `p[row * pitch + column]` or `p + row * pitch` so that the row is
/// found in bytes.
static Fix rowInBytes(const ir::Module &M, const Pitches &Known,
                      const Step &Event) {
  const ir::Syntax &Whole = M[Event.Where.At->Written];
  const std::string Element = spellType(M, Event.Where.At->OfType, Whole);
  if ((Whole.Is != Shape::Subscript && Whole.Is != Shape::Sum) ||
      Element.empty() ||
      !M.is(M[Whole.Operands[1]].OfType, ir::Type::Kind::Integer))
    return {};
  const ir::Syntax *Row = &M.withoutCasts(Whole.Operands[1]);
  const ir::Syntax *Column = nullptr;
  const Term *Value = Event.Index;
  if (Row->Is == Shape::Sum && Value->is(Operator::Add) &&
      bool(Value->Left->PitchOf) != bool(Value->Right->PitchOf)) {
    const bool IsFirst = bool(Value->Left->PitchOf);
    Column = &M[Row->Operands[IsFirst ? 1 : 0]];
    Row = &M.withoutCasts(Row->Operands[IsFirst ? 0 : 1]);
    Value = IsFirst ? Value->Left : Value->Right;
  }
  if (Row->Is != Shape::Product || !Value->is(Operator::Multiply))
    return {};
  std::string Bytes = Row->Text;
  if (!Known.hasBytePitch(*Value)) {
    const bool IsFirst = bool(Value->Left->PitchOf);
    const ir::Syntax &Quotient = M.withoutCasts(Row->Operands[IsFirst ? 0 : 1]);
    if (Quotient.Is != Shape::Quotient)
      return {};
    Bytes = textAt(M[Row->Operands[IsFirst ? 1 : 0]], Precedence::Product) +
            " * " + textAt(M[Quotient.Operands[0]], Precedence::Prefix);
  }
  std::string Text = "(" + Element + " *)((char *)" +
                     textAt(M[Whole.Operands[0]], Precedence::Prefix) + " + " +
                     Bytes + ")";
  if (Whole.Is == Shape::Subscript)
    Text = "(" + Text + ")[" + (Column ? Column->Text : "0") + "]";
  else if (Column)
    Text += " + " + textAt(*Column, Precedence::Product);
  FixBuilder Edits(M);
  Edits.replace(Whole, Text);
  return Edits.take();
}

static void checkStep(Context &C, const Pitches &Known, const Step &Event) {
  const Analysis &A = C.A;
  const ir::Module &M = C.M;
  if (!Known.isPitched(Event.Pointer))
    return;
  const ir::Instruction &I = *Event.Where.At;
  const Id<Object> Pitched = Event.Pointer.Target;
  const std::string Text = quote(M[I.Written].Text);
  const std::string Element = quote(M[I.OfType].Spelling);
  const Term *Quotient = inexactQuotient(*Event.Index);
  std::string Problem;
  if (M.sizeOf(I.OfType) > 1 && Known.hasBytePitch(*Event.Index))
    Problem = "a pitch is in bytes, but " + Text + " steps by that many " +
              Element + " elements; it lands past the row";
  else if (Quotient && Known.hasPadding(Pitched) &&
           Known.isUsedAsPitched(Pitched) &&
           !A.Uses.usage(Quotient->PitchOf).IsPitchTested)
    Problem =
        Text + " divides a pitch by " +
        std::to_string(*Quotient->Right->constant()) +
        ", which need not divide it; the rows after the first are misplaced";
  else if (!Event.Pointer.Number->PitchOf && Event.Reach &&
           Event.Reach == Known.denseSize(Pitched) &&
           Known.hasPadding(Pitched) && Known.isUsedAsPitched(Pitched))
    Problem = Text + " indexes pitched memory as if it were dense; the rows "
                     "after the first are misplaced";
  else
    return;
  const bool SuitsAllCallers =
      Event.Index->PitchOf && !A.Seen.StepsWithoutPitch.contains(&I) &&
      llvm::all_of(A.Seen.Steps, [&](const Step &Other) {
        return Other.Where.At != &I || Other.Index->constant() == 0 ||
               Known.hasBytePitch(*Other.Index) ==
                   Known.hasBytePitch(*Event.Index);
      });
  Report R =
      C.report(M[I.Written].Where,
               Problem + "; add the row times the pitch to a 'char' pointer");
  if (const Id<ir::Syntax> Division =
          Quotient ? definitionOf(*Event.Index, *Quotient) : Id<ir::Syntax>())
    R.note(M[Division].Where, "the pitch is divided here");
  R.fix(SuitsAllCallers ? rowInBytes(M, Known, Event) : Fix())
      .noteCalls(Event.Where)
      .noteOrigin(Event.Pointer, Event.Where);
}

void checkPitchedSteps(Context &C, const Pitches &Known) {
  for (const Step &Each : C.A.Seen.Steps)
    checkStep(C, Known, Each);
}

} // namespace cudalint::checks
