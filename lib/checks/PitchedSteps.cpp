//===- PitchedSteps.cpp - Indexing into pitched memory --------------------===//

#include "checks/PitchedSteps.h"
#include "fixes/PitchFixes.h"

namespace cudalint::checks {

using models::Step;
using units::Pitches;

namespace {
enum class Misstep : uint8_t {
  None,
  PitchAsElements,
  InexactQuotient,
  AsDense
};
} // namespace

static Misstep judge(const Analysis &A, const Pitches &Known,
                     const Step &Event) {
  if (!Known.isPitched(Event.Pointer))
    return Misstep::None;
  if (A.M.sizeOf(Event.Where.At->OfType) > 1 &&
      Known.hasBytePitch(*Event.Index))
    return Misstep::PitchAsElements;
  const Id<Object> Pitched = Event.Pointer.Target;
  if (!Known.hasPadding(Pitched) || !Known.isUsedAsPitched(Pitched))
    return Misstep::None;
  if (const Term *Quotient = units::inexactQuotient(*Event.Index);
      Quotient && !A.Uses.usage(Quotient->PitchOf).IsPitchTested)
    return Misstep::InexactQuotient;
  if (!Event.Pointer.Number->PitchOf && Event.Reach &&
      Event.Reach == Known.denseSize(Pitched) &&
      !Known.isReusedAsDense(Pitched, Event.Time))
    return Misstep::AsDense;
  return Misstep::None;
}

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

static void report(Context &C, const Pitches &Known, const Step &Event,
                   Misstep Found) {
  const ir::Instruction &I = *Event.Where.At;
  const std::string Text = C.quoted(I.Written);
  const Term *Quotient = units::inexactQuotient(*Event.Index);
  std::string Problem;
  if (Found == Misstep::PitchAsElements)
    Problem = "a pitch is in bytes, but " + Text + " steps by that many " +
              quote(C.M[I.OfType].Spelling) +
              " elements; it lands past the row";
  else if (Found == Misstep::InexactQuotient)
    Problem =
        Text + " divides a pitch by " +
        std::to_string(*Quotient->Right->constant()) +
        ", which need not divide it; the rows after the first are misplaced";
  else
    Problem = Text + " indexes pitched memory as if it were dense; the rows "
                     "after the first are misplaced";
  Report R =
      C.report(C.M[I.Written].Where,
               Problem + "; add the row times the pitch to a 'char' pointer");
  if (const Id<ir::Syntax> Division =
          Quotient ? definitionOf(*Event.Index, *Quotient) : Id<ir::Syntax>())
    R.note(C.M[Division].Where, "the pitch is divided here");
  R.fix(fixes::findRowInBytes(C.A, Known, Event))
      .noteCalls(Event.Where)
      .noteOrigin(Event.Pointer, Event.Where);
}

void checkPitchedSteps(Context &C, const Pitches &Known) {
  for (const Step &Each : C.A.Seen.Steps)
    if (const Misstep Found = judge(C.A, Known, Each); Found != Misstep::None)
      report(C, Known, Each, Found);
}

} // namespace cudalint::checks
