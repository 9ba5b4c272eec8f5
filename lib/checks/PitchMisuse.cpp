//===- PitchMisuse.cpp - cuda-pitch-misuse --------------------------------===//
//
// A pitch is wrong for its buffer, or pitched memory is used without one.
//
//===----------------------------------------------------------------------===//

#include "checks/Alternatives.h"
#include "checks/Registry.h"
#include "checks/SizeFixes.h"
#include "checks/Spelling.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using namespace analysis;
using api::Role;
using ir::Operator;
using ir::Precedence;
using Shape = ir::Syntax::Shape;

/// Every pitch is a multiple of this, and a row of such a width gets no
/// padding.
static constexpr int64_t PitchAlignment = 512;

static bool hasUnknownPart(const Term &T) {
  if (T.Is == Term::Kind::Symbol)
    return !T.PitchOf;
  return (T.Left && hasUnknownPart(*T.Left)) ||
         (T.Right && hasUnknownPart(*T.Right));
}

/// Whether the pitch itself, not a quotient of it, is a factor in \p T.
static bool hasBytePitch(const Analysis &A, const Term &T) {
  return T.PitchOf &&
         llvm::any_of(T.Value->monomials(), [&](const Monomial &Each) {
           return llvm::is_contained(
               Each.Atoms, A[T.PitchOf].Pitch->Value->monomials()[0].Atoms[0]);
         });
}

/// A division of a pitch by a number that need not divide it.
static const Term *inexactQuotient(const Term &T) {
  if (!T.PitchOf || !T.Left)
    return nullptr;
  if (T.is(Operator::Divide) && T.Left->unnamed().Is == Term::Kind::Symbol)
    return T.Right->constant() > 0 && PitchAlignment % *T.Right->constant() != 0
               ? &T
               : nullptr;
  const Term *Found = inexactQuotient(*T.Left);
  return Found || !T.Right ? Found : inexactQuotient(*T.Right);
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

namespace {
class PitchCheck {
public:
  explicit PitchCheck(Context &C) : C(C), A(C.A), M(C.M), Sizes(C) {
    for (const Step &Each : A.Seen.Steps)
      if (hasBytePitch(A, *Each.Index) ||
          (Each.Index->PitchOf && !inexactQuotient(*Each.Index)))
        UsedAsPitched.insert(Each.Pointer.Target);
    for (const Call &Event : A.Seen.Calls)
      for (const auto &[Buffer, Pitch] : Sides)
        if (const Term *Given = Event.number(Pitch);
            Given && Given->PitchOf && !inexactQuotient(*Given) &&
            Event.find(Buffer)->isPointer())
          UsedAsPitched.insert(Event.find(Buffer)->Target);
  }

  void run() {
    for (const Call &Event : A.Seen.Calls) {
      if (!Event.row().has(api::Trait::Cuda) || Event.Allocated ||
          checkWidth(Event))
        continue;
      for (const auto &[Buffer, Pitch] : Sides) {
        const Operand *Given = Event.find(Buffer);
        if (Given && Event.number(Pitch) && Event.number(Role::Width))
          checkPitch(Event, *Given, *Event.find(Pitch));
        else if (Given && Event.number(Role::Bytes))
          checkDenseTransfer(Event, *Given);
      }
    }
    for (const Step &Each : A.Seen.Steps)
      checkStep(Each);
  }

private:
  static constexpr std::array<std::pair<Role, Role>, 2> Sides = {
      {{Role::Destination, Role::DestinationPitch},
       {Role::Source, Role::SourcePitch}}};

  const Term *rowBytes(Id<Object> Pitched) const {
    return A[Pitched].Origin->number(Role::Width);
  }
  bool isPitched(const Value &Buffer) const {
    return Buffer.isPointer() && A[Buffer.Target].Pitch &&
           rowBytes(Buffer.Target);
  }
  /// Whether its rows are, or may be, further apart than they are wide.
  bool hasPadding(Id<Object> Pitched) const {
    return rowBytes(Pitched) && !rowBytes(Pitched)->PitchOf &&
           !rowBytes(Pitched)->Value->dividedBy(PitchAlignment);
  }
  /// The size of the pitched allocation without its padding; null for one row.
  const Polynomial *denseSize(Id<Object> Pitched) const {
    const Polynomial *Size = rowBytes(Pitched)->Value;
    for (const Role Factor : {Role::Height, Role::Depth})
      if (const Term *Count = A[Pitched].Origin->number(Factor))
        Size = A.Make.apply(Operator::Multiply, Size, Count->Value);
    return Size == rowBytes(Pitched)->Value ? nullptr : Size;
  }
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
    return quote(
        M[Given.Bound->Member && Given.Number->Written ? Given.Number->Written
                                                       : Given.Written]
            .Text);
  }

  bool checkWidth(const Call &Event);
  void checkPitch(const Call &Event, const Operand &Buffer,
                  const Operand &Pitch);
  bool checkPointerTable(const Call &Event, const Operand &Buffer);
  void checkDenseTransfer(const Call &Event, const Operand &Buffer);
  void checkStep(const Step &Event);
  Fix rowInBytes(const Step &Event) const;
  Fix replacePitch(const Call &Event, const Operand &Buffer,
                   const Operand &Pitch) const;

  Context &C;
  const Analysis &A;
  const ir::Module &M;
  const SizeFixes Sizes;
  /// Memory that is only ever used as if it were dense works too.
  llvm::DenseSet<Id<Object>> UsedAsPitched;
};

} // namespace

bool PitchCheck::checkWidth(const Call &Event) {
  const Operand *Width = Event.find(Role::Width);
  if (!Width || !Width->isInteger() || !hasBytePitch(A, *Width->Number))
    return false;
  const Id<Object> Pitched = Width->Number->PitchOf;
  const Operand *Narrow = nullptr;
  for (const auto &[Buffer, Is] : Sides) {
    const Operand *Pitch = Event.find(Is);
    if (!Pitch || !Pitch->isInteger())
      continue;
    const bool IsRowOnly =
        hasPadding(Pitched) && Pitch->Number->Value == rowBytes(Pitched)->Value;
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
  for (const auto &[Buffer, Is] : Sides)
    if (const Operand *Pitch = Event.find(Is);
        Pitch && Pitch->isInteger() && !Row.empty() &&
        exceeds(*rowBytes(Pitched), *Pitch->Number, A.Make) == true &&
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
  if (isPitched(Buffer))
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
    Problem =
        " is less than the width; " + Event.Api->Name.str() + " fails with " +
        (IsOneRow ? "cudaErrorInvalidValue" : "cudaErrorInvalidPitchValue");
  } else if (IsOneRow) {
    return;
  } else if (AsSize && AsSize->isWrong()) {
    Problem = " counts " + quote(M[AsSize->Element].Spelling) +
              " elements, not bytes; the rows are misplaced";
  } else if (!isPitched(Buffer)) {
    if (Given.PitchOf && hasPadding(Given.PitchOf) && isDense(Event, Buffer))
      Problem = " is that of pitched memory, but " + Name +
                " has no padding; the rows are misplaced, past its end";
  } else if (!Given.PitchOf) {
    if (Given.Value == rowBytes(Buffer.Target)->Value &&
        hasPadding(Buffer.Target) && UsedAsPitched.contains(Buffer.Target))
      Problem = " is the width of a row, but the rows of " + Name +
                " are padded; they are misplaced";
  } else if (const Term *Other = rowBytes(Given.PitchOf);
             Other && Other->Value != rowBytes(Buffer.Target)->Value) {
    // Rows of different widths may still round up to the same pitch.
    const Term &Own = *rowBytes(Buffer.Target);
    const bool MayBeEqual =
        Own.constant() && Other->constant()
            ? llvm::divideCeil(*Own.constant(), PitchAlignment) ==
                  llvm::divideCeil(*Other->constant(), PitchAlignment)
            : (hasUnknownPart(Own) || hasUnknownPart(*Other)) &&
                  !exceeds(Own, *Other, A.Make).has_value();
    if (!MayBeEqual)
      Problem = " belongs to another buffer than " + Name +
                "; the rows are misplaced";
  }
  if (Problem.empty())
    return;
  Fix Edits = replacePitch(Event, Buffer, Pitch);
  if (Edits.empty() && AsSize && AsSize->isWrong() && !isPitched(Buffer))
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
  if (!isPitched(Buffer) || !hasPadding(Buffer.Target) ||
      !UsedAsPitched.contains(Buffer.Target) ||
      Bytes.Number->Value != denseSize(Buffer.Target) ||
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
      (!IsSet && (!Other || isPitched(*Other))))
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

/// Rewrites `p[row * pitch + column]` or `p + row * pitch` so that the row is
/// found in bytes.
Fix PitchCheck::rowInBytes(const Step &Event) const {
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
  if (!hasBytePitch(A, *Value)) {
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

void PitchCheck::checkStep(const Step &Event) {
  if (!isPitched(Event.Pointer))
    return;
  const ir::Instruction &I = *Event.Where.At;
  const Id<Object> Pitched = Event.Pointer.Target;
  const std::string Text = quote(M[I.Written].Text);
  const std::string Element = quote(M[I.OfType].Spelling);
  const Term *Quotient = inexactQuotient(*Event.Index);
  std::string Problem;
  if (M.sizeOf(I.OfType) > 1 && hasBytePitch(A, *Event.Index))
    Problem = "a pitch is in bytes, but " + Text + " steps by that many " +
              Element + " elements; it lands past the row";
  else if (Quotient && hasPadding(Pitched) && UsedAsPitched.contains(Pitched) &&
           !A.Uses.usage(Quotient->PitchOf).IsPitchTested)
    Problem =
        Text + " divides a pitch by " +
        std::to_string(*Quotient->Right->constant()) +
        ", which need not divide it; the rows after the first are misplaced";
  else if (!Event.Pointer.Number->PitchOf && Event.Reach &&
           Event.Reach == denseSize(Pitched) && hasPadding(Pitched) &&
           UsedAsPitched.contains(Pitched))
    Problem = Text + " indexes pitched memory as if it were dense; the rows "
                     "after the first are misplaced";
  else
    return;
  const bool SuitsAllCallers =
      Event.Index->PitchOf && !A.Seen.StepsWithoutPitch.contains(&I) &&
      llvm::all_of(A.Seen.Steps, [&](const Step &Other) {
        return Other.Where.At != &I || Other.Index->constant() == 0 ||
               hasBytePitch(A, *Other.Index) == hasBytePitch(A, *Event.Index);
      });
  Report R =
      C.report(M[I.Written].Where,
               Problem + "; add the row times the pitch to a 'char' pointer");
  if (const Id<ir::Syntax> Division =
          Quotient ? definitionOf(*Event.Index, *Quotient) : Id<ir::Syntax>())
    R.note(M[Division].Where, "the pitch is divided here");
  R.fix(SuitsAllCallers ? rowInBytes(Event) : Fix())
      .noteCalls(Event.Where)
      .noteOrigin(Event.Pointer, Event.Where);
}

void checkPitchMisuse(Context &C) { PitchCheck(C).run(); }

} // namespace cudalint::checks
