//===- PitchMisuse.cpp - cuda-pitch-misuse --------------------------------===//
//
// A pitch is wrong for its buffer, or pitched memory is used without one.
//
//===----------------------------------------------------------------------===//

#include "checks/Alternatives.h"
#include "checks/PitchedSteps.h"
#include "fixes/PitchFixes.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using api::Role;
using units::exceeds;
using units::Pitches;

namespace {
enum class WrongPitch : uint8_t {
  None,
  /// The buffer has no rows, but pointers to them.
  ForPointerTable,
  BelowWidth,
  InElements,
  /// That of pitched memory is given for dense memory.
  ForDenseMemory,
  WithoutPadding,
  OfOtherBuffer,
};
} // namespace

static bool hasUnknownPart(const Term &T) {
  if (T.Is == Term::Kind::Symbol)
    return !T.PitchOf;
  return (T.Left && hasUnknownPart(*T.Left)) ||
         (T.Right && hasUnknownPart(*T.Right));
}

/// Rows of different widths may still round up to the same pitch.
static bool mayShareAPitch(const Term &A, const Term &B, Terms &Make) {
  if (A.constant() && B.constant())
    return llvm::divideCeil(*A.constant(), units::PitchAlignment) ==
           llvm::divideCeil(*B.constant(), units::PitchAlignment);
  return A.Value == B.Value || ((hasUnknownPart(A) || hasUnknownPart(B)) &&
                                !exceeds(A, B, Make).has_value());
}

/// The pitch that is exceeded by a width that was made from a pitch, or null.
static const Operand *findPitchBelowWidth(const Analysis &A,
                                          const Pitches &Known,
                                          const Call &Event) {
  const Term *Width = Event.number(Role::Width);
  if (!Width || !Known.hasBytePitch(*Width))
    return nullptr;
  const Id<Object> Pitched = Width->PitchOf;
  for (const auto &[Buffer, Is] : llvm::reverse(units::PitchedSides)) {
    const Term *Pitch = Event.number(Is);
    if (!Pitch)
      continue;
    const bool IsRowOnly = Known.hasPadding(Pitched) &&
                           Pitch->Value == Known.rowBytes(Pitched)->Value;
    const bool IsMultiple = Pitch->Value == A.placeOf(Pitched).Pitch->Value &&
                            Width->unnamed().is(ir::Operator::Multiply) &&
                            Width->Value != Pitch->Value;
    if (IsRowOnly || IsMultiple)
      return Event.find(Is);
  }
  return nullptr;
}

static bool isPointerTable(const Analysis &A, const Call &Event,
                           const Operand &Buffer) {
  const ir::Module &M = A.M;
  const Operand *Other = Event.find(opposite(Buffer.Bound->Is));
  const Id<ir::Type> Rows = M.pointee(Buffer.Pointee);
  return Other && Rows && !M.is(Rows, ir::Type::Kind::Pointer) &&
         M.sizeOf(elementOf(A, *Other)) == M.sizeOf(Rows) &&
         !M.is(elementOf(A, *Other), ir::Type::Kind::Pointer);
}

static WrongPitch judgePitch(const Context &C, const Pitches &Known,
                             const Call &Event, const Operand &Buffer,
                             const Operand &Pitch) {
  const Term &Width = *Event.number(Role::Width);
  const Term &Given = *Pitch.Number;
  // A cudaArray has no pitch, and a wrong width is another check's.
  if (const SizeUse *Row = C.Sizes.find(Event, Role::Width);
      !Buffer.isPointer() || !Row || Row->WantsElements || Row->isWrong())
    return WrongPitch::None;
  if (isPointerTable(C.A, Event, Buffer))
    return WrongPitch::ForPointerTable;
  const auto If = [](bool IsSo, WrongPitch Is) {
    return IsSo ? Is : WrongPitch::None;
  };
  const bool IsOneRow = Event.find(Role::Height)->constant() == 1;
  if (!Given.PitchOf && !Width.PitchOf &&
      exceeds(Width, Given, C.A.Make) == true)
    return If(Event.row().has(api::Trait::StrictPitch) ||
                  (!IsOneRow && Given.constant() != 0),
              WrongPitch::BelowWidth);
  if (IsOneRow)
    return WrongPitch::None;
  if (const SizeUse *AsSize = C.Sizes.find(Event, Pitch.Bound->Is);
      AsSize && AsSize->isWrong())
    return WrongPitch::InElements;
  if (!Known.isPitched(Buffer))
    return If(Given.PitchOf && Known.hasPadding(Given.PitchOf) &&
                  Known.isDense(Event, Buffer),
              WrongPitch::ForDenseMemory);
  const Term &Own = *Known.rowBytes(Buffer.Target);
  if (!Given.PitchOf)
    return If(Given.Value == Own.Value && Known.hasPadding(Buffer.Target) &&
                  Known.isUsedAsPitched(Buffer.Target),
              WrongPitch::WithoutPadding);
  const Term *Other = Known.rowBytes(Given.PitchOf);
  return If(Other && !mayShareAPitch(Own, *Other, C.A.Make) &&
                !C.A.Uses.usage(Buffer.Target).IsPitchCompared,
            WrongPitch::OfOtherBuffer);
}

/// Whether a linear copy or memset covers all the rows of a pitched buffer.
static bool treatsAsDense(const Analysis &A, const Pitches &Known,
                          const Call &Event, const Operand &Buffer) {
  const Term *Bytes = Event.number(Role::Bytes);
  return Bytes && Known.isPitched(Buffer) && Known.hasPadding(Buffer.Target) &&
         Known.isUsedAsPitched(Buffer.Target) &&
         !Known.isReusedAsDense(Buffer.Target, Event.Time) &&
         Bytes->Value == Known.denseSize(Buffer.Target) &&
         Buffer.Number->constant() == 0 &&
         !isUsedEitherWay(A, Event.Where, Buffer.Target);
}

static std::string textOf(const Context &C, const Operand &Given) {
  if (!Given.Bound->Member)
    return C.quoted(Given.Written);
  return Given.Number->Written ? C.quoted(Given.Number->Written)
                               : "in " + C.quoted(Given.Written);
}

static void reportWidth(Context &C, const Pitches &Known, const Call &Event,
                        const Operand &Pitch) {
  const Operand &Width = *Event.find(Role::Width);
  C.report(
       C.M[Width.Written].Where,
       "the width " + textOf(C, Width) +
           " is made from a pitch, and is more than the pitch " +
           textOf(C, Pitch) + "; " + Event.Api->Name +
           " fails with cudaErrorInvalidPitchValue; pass the bytes of one row")
      .fix(fixes::passRowAsWidth(C.A, Known, Event))
      .noteCalls(Event.Where)
      .noteOrigin(Value::pointer(Width.Number->PitchOf, nullptr), Event.Where);
}

static void reportPointerTable(Context &C, const Call &Event,
                               const Operand &Buffer) {
  C.report(
       C.M[Buffer.Written].Where,
       C.quoted(Buffer.Written) + " is a table of row pointers, but " +
           Event.Api->Name +
           " takes rows that lie a pitch apart; it copies the pointers "
           "instead of the data; keep the rows in one block and pass its start")
      .noteCalls(Event.Where)
      .noteOrigin(Buffer, Event.Where);
}

/// A launch that is given the buffer with \p Pitch, and without its own pitch.
static const Launch *findLaunchWith(const Analysis &A, const Operand &Buffer,
                                    const Term &Pitch) {
  for (const Launch &Each : A.Seen.Launches) {
    const auto HasPitchOf = [&](Id<Object> Pitched) {
      return llvm::any_of(Each.Arguments, [&](const Snapshot &Given) {
        return Given.isInteger() && Given.Number->PitchOf == Pitched;
      });
    };
    if (HasPitchOf(Pitch.PitchOf) && !HasPitchOf(Buffer.Target) &&
        llvm::any_of(Each.Arguments, [&](const Snapshot &Given) {
          return Given.Target == Buffer.Target;
        }))
      return &Each;
  }
  return nullptr;
}

static void reportPitch(Context &C, const Pitches &Known, const Call &Event,
                        const Operand &Buffer, const Operand &Pitch,
                        WrongPitch Found) {
  const SizeUse *AsSize = C.Sizes.find(Event, Pitch.Bound->Is);
  const std::string Name =
      Buffer.Bound->Member ? "the buffer" : C.quoted(Buffer.Written);
  std::string Problem;
  switch (Found) {
  case WrongPitch::None:
    return;
  case WrongPitch::ForPointerTable:
    return reportPointerTable(C, Event, Buffer);
  case WrongPitch::BelowWidth:
    Problem = " is less than the width; " + Event.Api->Name.str() + " fails";
    if (Event.row().has(api::Trait::StrictPitch))
      Problem += Event.find(Role::Height)->constant() == 1
                     ? " with cudaErrorInvalidValue"
                     : " with cudaErrorInvalidPitchValue";
    break;
  case WrongPitch::InElements:
    Problem = " counts " + quote(C.M[AsSize->Element].Spelling) +
              " elements, not bytes; the rows are misplaced";
    break;
  case WrongPitch::ForDenseMemory:
    Problem = " is that of pitched memory, but " + Name +
              " has no padding; the rows are misplaced, past its end";
    break;
  case WrongPitch::WithoutPadding:
    Problem = " is the width of a row, but the rows of " + Name +
              " are padded; they are misplaced";
    break;
  case WrongPitch::OfOtherBuffer:
    Problem =
        " belongs to another buffer than " + Name + "; the rows are misplaced";
    break;
  }
  Fix Edits = fixes::passOwnPitch(C.A, Known, Event, Buffer, Pitch);
  if (Edits.empty() && AsSize && AsSize->isWrong() && !Known.isPitched(Buffer))
    Edits = C.SizeEdits.fixFor(*AsSize);
  Report R =
      C.report(C.M[Pitch.Written].Where,
               "the pitch " + textOf(C, Pitch) + Problem +
                   "; pass the bytes from one row of " + Name + " to the next");
  R.noteCalls(Event.Where).noteOrigin(Buffer, Event.Where);
  if (const Launch *Also = findLaunchWith(C.A, Buffer, *Pitch.Number);
      Also && Found == WrongPitch::OfOtherBuffer)
    R.note(C.M[Also->Where.At->Written].Where,
           "this launch is given the same pitch for it, so mend both",
           std::move(Edits));
  else
    R.fix(std::move(Edits));
}

static void reportDense(Context &C, const Pitches &Known, const Call &Event,
                        const Operand &Buffer) {
  C.report(
       C.M[Buffer.Written].Where,
       C.quoted(Buffer.Written) + " is pitched memory, but " + Event.Api->Name +
           " treats it as dense; the rows after the first are misplaced; use " +
           fixes::pitchedVariantOf(Event))
      .fix(fixes::usePitchedVariant(C.A, Known, Event, Buffer))
      .noteCalls(Event.Where)
      .noteOrigin(Buffer, Event.Where);
}

void checkPitchMisuse(Context &C) {
  const Pitches Known(C.A);
  for (const Call &Event : C.certainCalls()) {
    if (!Event.row().has(api::Trait::Cuda) || Event.Allocated)
      continue;
    if (const Operand *Pitch = findPitchBelowWidth(C.A, Known, Event)) {
      reportWidth(C, Known, Event, *Pitch);
      continue;
    }
    for (const auto &[Side, Is] : units::PitchedSides) {
      const Operand *Buffer = Event.find(Side);
      if (Buffer && Event.number(Is) && Event.number(Role::Width))
        reportPitch(C, Known, Event, *Buffer, *Event.find(Is),
                    judgePitch(C, Known, Event, *Buffer, *Event.find(Is)));
      else if (Buffer && treatsAsDense(C.A, Known, Event, *Buffer))
        reportDense(C, Known, Event, *Buffer);
    }
  }
  checkPitchedSteps(C, Known);
}

} // namespace cudalint::checks
