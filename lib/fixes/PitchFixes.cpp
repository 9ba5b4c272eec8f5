//===- PitchFixes.cpp - Mends uses of pitched memory ----------------------===//

#include "fixes/PitchFixes.h"
#include "fixes/Spelling.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::fixes {

using api::Role;
using ir::Operator;
using ir::Precedence;
using models::Step;
using units::Pitches;
using Shape = ir::Syntax::Shape;

/// Whether every caller gives the arithmetic a pitch, in the same unit.
static bool suitsAllCallers(const Analysis &A, const Pitches &Known,
                            const Step &Event) {
  return Event.Index->PitchOf &&
         A.Uses.isAlwaysIndexedBy(*Event.Where.At, units::Dimension::Pitch) &&
         llvm::all_of(A.Seen.Steps, [&](const Step &Other) {
           return Other.Where.At != Event.Where.At ||
                  Other.Index->constant() == 0 ||
                  Known.hasBytePitch(*Other.Index) ==
                      Known.hasBytePitch(*Event.Index);
         });
}

Fix findRowInBytes(const Analysis &A, const Pitches &Known, const Step &Event) {
  if (!suitsAllCallers(A, Known, Event))
    return {};
  const ir::Module &M = A.M;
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

Fix passRowAsWidth(const Analysis &A, const Pitches &Known, const Call &Event) {
  const Operand &Width = *Event.find(Role::Width);
  const Id<Object> Pitched = Width.Number->PitchOf;
  const std::string Row =
      spellArgument(A, *A.placeOf(Pitched).Origin, Role::Width, Event.Where);
  if (Row.empty() || Width.Bound->Member)
    return {};
  FixBuilder Edits(A.M);
  Edits.replace(A.M[Width.Written], Row);
  // The other pitch may be too small even for the right width.
  for (const auto &[Buffer, Is] : units::PitchedSides)
    if (const Term *Pitch = Event.number(Is);
        Pitch && !Pitch->PitchOf &&
        units::exceeds(*Known.rowBytes(Pitched), *Pitch, A.Make) == true)
      Edits.replace(A.M[Event.find(Is)->Written], Row);
  return Edits.take();
}

Fix passOwnPitch(const Analysis &A, const Pitches &Known, const Call &Event,
                 const Operand &Buffer, const Operand &Pitch) {
  const ir::Syntax &Width = A.M[Event.find(Role::Width)->Written];
  std::string Text;
  if (Known.isPitched(Buffer))
    Text = spellPitch(A, Buffer, Event.Where);
  else if (Known.isDense(Event, Buffer) && Width.IsEditable)
    Text = Width.Text;
  if (Text.empty() || Pitch.Bound->Member)
    return {};
  FixBuilder Edits(A.M);
  Edits.replace(A.M[Pitch.Written], Text);
  return Edits.take();
}

std::string pitchedVariantOf(const Call &Event) {
  return std::string(Event.row().Does == api::Effect::Set ? "cudaMemset2D"
                                                          : "cudaMemcpy2D") +
         (Event.row().has(api::Trait::Async) ? "Async" : "");
}

Fix usePitchedVariant(const Analysis &A, const Pitches &Known,
                      const Call &Event, const Operand &Buffer) {
  const ir::Module &M = A.M;
  const Call &Origin = *A.placeOf(Buffer.Target).Origin;
  const bool IsSet = Event.row().Does == api::Effect::Set;
  const Operand *Other = Event.find(opposite(Buffer.Bound->Is));
  const std::string Pitch = spellPitch(A, Buffer, Event.Where);
  const std::string Width = spellArgument(A, Origin, Role::Width, Event.Where);
  const std::string Height =
      spellArgument(A, Origin, Role::Height, Event.Where);
  if (Pitch.empty() || Width.empty() || Height.empty() ||
      !Event.Api->Name.starts_with("cudaMem") ||
      !Event.find(IsSet ? Role::Value : Role::Kind) ||
      (!IsSet && (!Other || Known.isPitched(*Other))))
    return {};
  FixBuilder Edits(M);
  Edits.replace(M[Event.Where.At->Site].CalleeName, pitchedVariantOf(Event));
  Edits.surround(M[Buffer.Written], "", ", " + Pitch);
  if (Other)
    Edits.surround(M[Other->Written], "", ", " + Width);
  Edits.replace(M[Event.find(Role::Bytes)->Written], Width + ", " + Height);
  return Edits.take();
}

} // namespace cudalint::fixes
