//===- PitchMisuse.cpp - cuda-pitch-misuse --------------------------------===//
//
// A pitch is wrong for its buffer, or pitched memory is used without one.
//
//===----------------------------------------------------------------------===//

#include "checks/Alternatives.h"
#include "checks/PitchedSteps.h"
#include "checks/Registry.h"
#include "checks/SizeFixes.h"
#include "checks/Spelling.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using namespace analysis;
using api::Role;
using ir::Operator;

static bool hasUnknownPart(const Term &T) {
  if (T.Is == Term::Kind::Symbol)
    return !T.PitchOf;
  return (T.Left && hasUnknownPart(*T.Left)) ||
         (T.Right && hasUnknownPart(*T.Right));
}

namespace {
class PitchCheck {
public:
  PitchCheck(Context &C, const Pitches &Known)
      : C(C), A(C.A), M(C.M), Known(Known), Sizes(C) {}

  void run() {
    for (const Call &Event : C.certainCalls()) {
      if (!Event.row().has(api::Trait::Cuda) || Event.Allocated ||
          checkWidth(Event))
        continue;
      for (const auto &[Buffer, Pitch] : PitchedSides) {
        const Operand *Given = Event.find(Buffer);
        if (Given && Event.number(Pitch) && Event.number(Role::Width))
          checkPitch(Event, *Given, *Event.find(Pitch));
        else if (Given && Event.number(Role::Bytes))
          checkDenseTransfer(Event, *Given);
      }
    }
  }

private:
  /// Whether the buffer is exactly the rows that the call moves.
  bool isDense(const Call &Event, const Operand &Buffer) const {
    const Term *Height = Event.number(Role::Height);
    return Buffer.Extent && !Buffer.Extent->PitchOf && Height &&
           Height->constant() != 1 &&
           Buffer.Extent->Value ==
               A.Make.apply(Operator::Multiply,
                            Event.number(Role::Width)->Value, Height->Value);
  }
  std::string textOf(const Operand &Given) const {
    if (!Given.Bound->Member)
      return quote(M[Given.Written].Text);
    return Given.Number->Written ? quote(M[Given.Number->Written].Text)
                                 : "in " + quote(M[Given.Written].Text);
  }

  bool checkWidth(const Call &Event);
  void checkPitch(const Call &Event, const Operand &Buffer,
                  const Operand &Pitch);
  bool checkPointerTable(const Call &Event, const Operand &Buffer);
  void checkDenseTransfer(const Call &Event, const Operand &Buffer);
  Fix replacePitch(const Call &Event, const Operand &Buffer,
                   const Operand &Pitch) const;

  Context &C;
  const Analysis &A;
  const ir::Module &M;
  const Pitches &Known;
  const SizeFixes Sizes;
};

} // namespace

bool PitchCheck::checkWidth(const Call &Event) {
  const Operand *Width = Event.find(Role::Width);
  if (!Width || !Width->isInteger() || !Known.hasBytePitch(*Width->Number))
    return false;
  const Id<Object> Pitched = Width->Number->PitchOf;
  const Operand *Narrow = nullptr;
  for (const auto &[Buffer, Is] : PitchedSides) {
    const Operand *Pitch = Event.find(Is);
    if (!Pitch || !Pitch->isInteger())
      continue;
    const bool IsRowOnly =
        Known.hasPadding(Pitched) &&
        Pitch->Number->Value == Known.rowBytes(Pitched)->Value;
    const bool IsMultiple = Pitch->Number->Value == A[Pitched].Pitch->Value &&
                            Width->Number->unnamed().is(Operator::Multiply) &&
                            Width->Number->Value != Pitch->Number->Value;
    if (IsRowOnly || IsMultiple)
      Narrow = Pitch;
  }
  if (!Narrow)
    return false;
  FixBuilder Edits(M);
  const std::string Row =
      spellArgument(A, *A[Pitched].Origin, Role::Width, Event.Where);
  if (Row.empty() || Width->Bound->Member)
    Edits.spoil();
  Edits.replace(M[Width->Written], Row);
  // The other pitch may be too small even for the right width.
  for (const auto &[Buffer, Is] : PitchedSides)
    if (const Operand *Pitch = Event.find(Is);
        Pitch && Pitch->isInteger() && !Row.empty() &&
        exceeds(*Known.rowBytes(Pitched), *Pitch->Number, A.Make) == true &&
        !Pitch->Number->PitchOf)
      Edits.replace(M[Pitch->Written], Row);
  C.report(
       M[Width->Written].Where,
       "the width " + textOf(*Width) +
           " is made from a pitch, and is more than the pitch " +
           textOf(*Narrow) + "; " + Event.Api->Name +
           " fails with cudaErrorInvalidPitchValue; pass the bytes of one row")
      .fix(Edits.take())
      .noteCalls(Event.Where)
      .noteOrigin(Value::pointer(Pitched, nullptr), Event.Where);
  return true;
}

Fix PitchCheck::replacePitch(const Call &Event, const Operand &Buffer,
                             const Operand &Pitch) const {
  const Operand &Width = *Event.find(Role::Width);
  std::string Text;
  if (Known.isPitched(Buffer))
    Text = spellPitch(A, Buffer, Buffer.Written, Event.Where);
  else if (isDense(Event, Buffer) && M[Width.Written].IsEditable)
    Text = M[Width.Written].Text;
  if (Text.empty() || Pitch.Bound->Member)
    return {};
  FixBuilder Edits(M);
  Edits.replace(M[Pitch.Written], Text);
  return Edits.take();
}

bool PitchCheck::checkPointerTable(const Call &Event, const Operand &Buffer) {
  const Operand *Other = Event.find(
      Buffer.Bound->Is == Role::Source ? Role::Destination : Role::Source);
  const Id<ir::Type> Rows = M.pointee(Buffer.Pointee);
  if (!Other || !Rows || M.is(Rows, ir::Type::Kind::Pointer) ||
      M.sizeOf(elementOf(A, *Other)) != M.sizeOf(Rows) ||
      M.is(elementOf(A, *Other), ir::Type::Kind::Pointer))
    return false;
  C.report(M[Buffer.Written].Where,
           quote(M[Buffer.Written].Text) + " is a table of row pointers, but " +
               Event.Api->Name +
               " takes rows that lie a pitch apart; it copies the pointers "
               "instead of the data; "
               "keep the rows in one block and pass its start")
      .noteCalls(Event.Where)
      .noteOrigin(Buffer, Event.Where);
  return true;
}

void PitchCheck::checkPitch(const Call &Event, const Operand &Buffer,
                            const Operand &Pitch) {
  const Term &Width = *Event.number(Role::Width);
  const Term &Given = *Pitch.Number;
  const SizeUse *AsSize = C.sizeOf(Event, Pitch.Bound->Is);
  const SizeUse *WidthAsSize = C.sizeOf(Event, Role::Width);
  // A cudaArray has no pitch, and a wrong width is another check's.
  if (!Buffer.isPointer() || !WidthAsSize || WidthAsSize->WantsElements ||
      WidthAsSize->isWrong() || checkPointerTable(Event, Buffer))
    return;
  const bool IsOneRow = Event.find(Role::Height)->constant() == 1;
  const std::string Name =
      Buffer.Bound->Member ? "the buffer" : quote(M[Buffer.Written].Text);
  std::string Problem;
  if (!Given.PitchOf && !Width.PitchOf &&
      exceeds(Width, Given, A.Make) == true) {
    const bool IsStrict = Event.row().has(api::Trait::StrictPitch);
    if (!IsStrict && (IsOneRow || Given.constant() == 0))
      return;
    Problem = " is less than the width; " + Event.Api->Name.str() + " fails";
    if (IsStrict)
      Problem += IsOneRow ? " with cudaErrorInvalidValue"
                          : " with cudaErrorInvalidPitchValue";
  } else if (IsOneRow) {
    return;
  } else if (AsSize && AsSize->isWrong()) {
    Problem = " counts " + quote(M[AsSize->Element].Spelling) +
              " elements, not bytes; the rows are misplaced";
  } else if (!Known.isPitched(Buffer)) {
    if (Given.PitchOf && Known.hasPadding(Given.PitchOf) &&
        isDense(Event, Buffer))
      Problem = " is that of pitched memory, but " + Name +
                " has no padding; the rows are misplaced, past its end";
  } else if (!Given.PitchOf) {
    if (Given.Value == Known.rowBytes(Buffer.Target)->Value &&
        Known.hasPadding(Buffer.Target) && Known.isUsedAsPitched(Buffer.Target))
      Problem = " is the width of a row, but the rows of " + Name +
                " are padded; they are misplaced";
  } else if (const Term *Other = Known.rowBytes(Given.PitchOf);
             Other && Other->Value != Known.rowBytes(Buffer.Target)->Value) {
    // Rows of different widths may still round up to the same pitch.
    const Term &Own = *Known.rowBytes(Buffer.Target);
    const bool MayBeEqual =
        Own.constant() && Other->constant()
            ? llvm::divideCeil(*Own.constant(), PitchAlignment) ==
                  llvm::divideCeil(*Other->constant(), PitchAlignment)
            : (hasUnknownPart(Own) || hasUnknownPart(*Other)) &&
                  !exceeds(Own, *Other, A.Make).has_value();
    if (!MayBeEqual && !A.Uses.usage(Buffer.Target).IsPitchCompared)
      Problem = " belongs to another buffer than " + Name +
                "; the rows are misplaced";
  }
  if (Problem.empty())
    return;
  Fix Edits = replacePitch(Event, Buffer, Pitch);
  if (Edits.empty() && AsSize && AsSize->isWrong() && !Known.isPitched(Buffer))
    Edits = Sizes.fixFor(*AsSize);
  C.report(M[Pitch.Written].Where, "the pitch " + textOf(Pitch) + Problem +
                                       "; pass the bytes from one row of " +
                                       Name + " to the next")
      .fix(std::move(Edits))
      .noteCalls(Event.Where)
      .noteOrigin(Buffer, Event.Where);
}

void PitchCheck::checkDenseTransfer(const Call &Event, const Operand &Buffer) {
  const Operand &Bytes = *Event.find(Role::Bytes);
  if (!Known.isPitched(Buffer) || !Known.hasPadding(Buffer.Target) ||
      !Known.isUsedAsPitched(Buffer.Target) ||
      Bytes.Number->Value != Known.denseSize(Buffer.Target) ||
      Buffer.Number->constant() != 0 ||
      isUsedEitherWay(A, Event.Where, Buffer.Target))
    return;
  const Call &Origin = *A[Buffer.Target].Origin;
  const bool IsSet = Event.row().Does == api::Effect::Set;
  const Operand *Other = Event.find(
      Buffer.Bound->Is == Role::Source ? Role::Destination : Role::Source);
  const std::string Pitch = spellPitch(A, Buffer, Buffer.Written, Event.Where);
  const std::string Width = spellArgument(A, Origin, Role::Width, Event.Where);
  const std::string Height =
      spellArgument(A, Origin, Role::Height, Event.Where);
  const std::string Cure =
      std::string(IsSet ? "cudaMemset2D" : "cudaMemcpy2D") +
      (Event.row().has(api::Trait::Async) ? "Async" : "");
  FixBuilder Edits(M);
  if (Pitch.empty() || Width.empty() || Height.empty() ||
      !Event.Api->Name.starts_with("cudaMem") ||
      !Event.find(IsSet ? Role::Value : Role::Kind) ||
      (!IsSet && (!Other || Known.isPitched(*Other))))
    Edits.spoil();
  Edits.replace(M[Event.Where.At->Site].CalleeName, Cure);
  Edits.surround(M[Buffer.Written], "", ", " + Pitch);
  if (Other)
    Edits.surround(M[Other->Written], "", ", " + Width);
  Edits.replace(M[Bytes.Written], Width + ", " + Height);
  C.report(
       M[Buffer.Written].Where,
       quote(M[Buffer.Written].Text) + " is pitched memory, but " +
           Event.Api->Name +
           " treats it as dense; the rows after the first are misplaced; use " +
           Cure)
      .fix(Edits.take())
      .noteCalls(Event.Where)
      .noteOrigin(Buffer, Event.Where);
}

void checkPitchMisuse(Context &C) {
  const Pitches Known(C.A);
  PitchCheck(C, Known).run();
  checkPitchedSteps(C, Known);
}

} // namespace cudalint::checks
