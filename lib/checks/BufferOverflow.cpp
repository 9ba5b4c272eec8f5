//===- BufferOverflow.cpp - cuda-buffer-overflow --------------------------===//
//
// A copy or a memset provably runs past the end of a buffer.
//
//===----------------------------------------------------------------------===//

#include "checks/Mistakes.h"
#include "checks/Registry.h"
#include "checks/SizeFixes.h"
#include "checks/Spelling.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using namespace analysis;
using api::Role;
using ir::Operator;

/// Whether End > Extent. The unknowns in the extent are taken to be positive,
/// since an empty buffer is of no use; any other may be zero.
static bool isPast(const Polynomial *End, const Term &Extent, Terms &Make) {
  const Polynomial &Excess = *Make.apply(Operator::Subtract, End, Extent.Value);
  const auto IsInExtent = [&](Atom Unknown) {
    return llvm::any_of(Extent.Value->monomials(), [&](const Monomial &Each) {
      return llvm::is_contained(Each.Atoms, Unknown);
    });
  };
  return Excess.isPositive() &&
         llvm::any_of(Excess.monomials(), [&](const Monomial &Each) {
           return llvm::all_of(Each.Atoms, IsInExtent);
         });
}

static bool hasQuotient(const Term &T) {
  return T.is(Operator::Divide) || T.Is == Term::Kind::Length ||
         (T.Left && hasQuotient(*T.Left)) || (T.Right && hasQuotient(*T.Right));
}

/// Whether a byte count was added to a typed pointer, which scaled it again.
static bool hasByteStep(const ir::Module &M, const Term &Offset) {
  if (Offset.is(Operator::Add))
    return hasByteStep(M, *Offset.Left) || hasByteStep(M, *Offset.Right);
  return Offset.IsStep && Offset.Left && Offset.Left->scale() &&
         Offset.Right->constant() == int64_t(M.sizeOf(Offset.Left->scale())) &&
         Offset.constant() != 0 && !hasQuotient(*Offset.Left);
}

static bool checkByteStep(Context &C, const Call &Event,
                          const Operand &Buffer) {
  if (!hasByteStep(C.M, *Buffer.Number) || Buffer.Number->PitchOf ||
      Buffer.Bound->Member)
    return false;
  const ir::Syntax &Written = C.M.withoutCasts(Buffer.Written);
  FixBuilder Edits(C.M);
  const Term &Last =
      Buffer.Number->is(Operator::Add) ? *Buffer.Number->Right : *Buffer.Number;
  const bool IsOnlyStep =
      &Last == Buffer.Number || !hasByteStep(C.M, *Buffer.Number->Left);
  if (Written.Is == ir::Syntax::Shape::Sum && IsOnlyStep &&
      Written.IsEditable &&
      !C.M.is(C.M[Written.Operands[0]].OfType, ir::Type::Kind::Integer))
    Edits.replace(
        C.M[Written.Operands[0]],
        (Buffer.Bound->Is == Role::Source ? "(const char *)" : "(char *)") +
            textAt(C.M[Written.Operands[0]], ir::Precedence::Prefix));
  C.report(
       C.M[Buffer.Written].Where,
       quote(Written.Text) +
           " adds a byte count to a typed pointer, which multiplies it by the "
           "element's size again; " +
           Event.Api->Name +
           " lands too far on; add elements, or cast to 'char *' first")
      .fix(Edits.take())
      .noteCalls(Event.Where)
      .noteOrigin(Buffer, Event.Where);
  return true;
}

/// The offset of the end of what the call covers; null if it is unknown.
static const Polynomial *endOf(const Analysis &A, const Call &Event,
                               const Operand &Buffer) {
  Terms &Make = A.Make;
  const Polynomial *Start = Buffer.Number->Value;
  if (Buffer.Bound->Is == Role::Symbol) {
    const Term *Offset = Event.number(Role::Offset);
    if (!Offset || Start->asConstant() != 0 ||
        A.spaceOf(Buffer) == api::Space::Pageable || isKind(A.M, *Offset))
      return nullptr;
    Start = Offset->Value;
  }
  if (const Term *Bytes = Event.number(Role::Bytes))
    return Bytes->constant() == 0
               ? nullptr
               : Make.apply(Operator::Add, Start, Bytes->Value);
  const Term *Pitch =
      Event.number(Buffer.Bound->Is == Role::Source ? Role::SourcePitch
                                                    : Role::DestinationPitch);
  const Term *Width = Event.number(Role::Width);
  const Term *Height = Event.number(Role::Height);
  if (!Pitch || !Width || !Height || Event.find(Role::Depth) ||
      Width->PitchOf ||
      Pitch->PitchOf != (A[Buffer.Target].Pitch ? Buffer.Target : Id<Object>()))
    return nullptr;
  const Polynomial *Rows =
      Make.apply(Operator::Subtract, Height->Value, Make.constant(1));
  const Polynomial *LastRow = Make.apply(
      Operator::Add, Start, Make.apply(Operator::Multiply, Rows, Pitch->Value));
  // Where the padding is unknown, only a row that starts past the end is sure.
  return Make.apply(Operator::Add, LastRow,
                    Pitch->PitchOf ? Make.constant(1) : Width->Value);
}

/// Whether all the elements of one buffer, however many, are copied to or from
/// something that is not made for them: a lone value, an empty container, or a
/// table of rows.
static bool isNoBufferForThem(const Analysis &A, const Call &Event,
                              const Operand &Buffer) {
  const ir::Module &M = A.M;
  const Term *Bytes = Event.number(Role::Bytes);
  const Operand *Other = Event.find(
      Buffer.Bound->Is == Role::Source ? Role::Destination : Role::Source);
  if (Event.MovesAtMostOne || !Bytes || Bytes->constant() || !Bytes->scale() ||
      !Other || !Other->Extent || Other->Extent->Value != Bytes->Value ||
      Buffer.Extent->Value == Bytes->Value)
    return false;
  const uint64_t Each = M.sizeOf(Bytes->scale());
  if (Buffer.Extent->constant().value_or(INT64_MAX) <= int64_t(Each))
    return !M.is(Buffer.Extent->scale(), ir::Type::Kind::Array);
  const Id<ir::Type> Row = elementOf(A, Buffer);
  const bool HoldsRows =
      Row && (M.pointee(Row) || M[Row].ClassName == "std::vector") &&
      M.sizeOf(Buffer.Extent->scale()) == M.sizeOf(Row);
  return HoldsRows && M.sizeOf(M[Row].Element) == Each &&
         Bytes->scale() == elementOf(A, *Other) &&
         M[Bytes->scale()].Is == M[M[Row].Element].Is &&
         !M.is(Bytes->scale(), ir::Type::Kind::Pointer);
}

/// Whether another check explains why the call and its buffer disagree.
static bool hasOtherCause(Context &C, const Call &Event,
                          const Operand &Buffer) {
  for (const Call *Each : {&Event, C.A[Buffer.Target].Origin})
    for (const Role Is :
         {Role::Bytes, Role::Width, Role::DestinationPitch, Role::SourcePitch})
      if (const SizeUse *Use = Each ? C.sizeOf(*Each, Is) : nullptr;
          Use && Use->isForCuda() &&
          (Use->isWrong() || findWrongSizeof(C.A, *Use)))
        return true;
  return isAddressOfPointer(C.A, Event, Buffer) ||
         (Event.find(Role::Width) &&
          C.M.is(Buffer.Pointee, ir::Type::Kind::Pointer));
}

static std::string amountOf(const Polynomial *Bytes) {
  return Bytes->asConstant()
             ? ", a buffer of " + std::to_string(*Bytes->asConstant()) +
                   " bytes"
             : "";
}

void checkBufferOverflow(Context &C) {
  for (const Call &Event : C.certainCalls()) {
    if (!Event.row().has(api::Trait::Cuda) ||
        (Event.row().Does != api::Effect::Copy &&
         Event.row().Does != api::Effect::Set))
      continue;
    for (const Operand &Buffer : Event.Operands) {
      if (!api::isBuffer(Buffer.Bound->Is) || !Buffer.isPointer() ||
          checkByteStep(C, Event, Buffer))
        continue;
      const Polynomial *End =
          Buffer.Extent ? endOf(C.A, Event, Buffer) : nullptr;
      if (!End ||
          !(isPast(End, *Buffer.Extent, C.A.Make) ||
            isNoBufferForThem(C.A, Event, Buffer)) ||
          hasOtherCause(C, Event, Buffer))
        continue;
      const Operand &Size =
          *Event.find(Event.find(Role::Bytes) ? Role::Bytes : Role::Height);
      const bool IsHost = C.A.spaceOf(Buffer) == api::Space::Pageable;
      Report R = C.report(
          C.M[Size.Written].Where,
          Event.Api->Name + " runs past the end of " +
              quote(C.M[Buffer.Written].Text) + amountOf(Buffer.Extent->Value) +
              (IsHost ? Buffer.Bound->Is == Role::Source
                            ? "; it reads other host memory, or crashes"
                            : "; it overwrites other host memory"
                      : "; the call fails with cudaErrorInvalidValue") +
              "; pass a size that fits, or enlarge the buffer");
      R.noteCalls(Event.Where).noteOrigin(Buffer, Event.Where);
      const Call *Origin = C.A[Buffer.Target].Origin;
      if (const SizeUse *Allocated =
              Origin ? C.sizeOf(*Origin, Role::Bytes) : nullptr;
          Allocated && Allocated->isWrong()) {
        R.note(C.M[Allocated->Written].Where,
               "this size counts elements, not bytes",
               SizeFixes(C).fixFor(*Allocated));
        continue;
      }
      const std::string Fitting = spellExtent(C.A, Buffer, Event.Where);
      if (Fitting.empty() || !isPast(End, *Buffer.Extent, C.A.Make) ||
          End != Size.Number->Value || Size.Bound->Is != Role::Bytes)
        continue;
      FixBuilder Edits(C.M);
      Edits.replace(C.M[Size.Written], Fitting);
      R.note(C.M[Size.Written].Where, quote(Fitting) + " is the size that fits",
             Edits.take());
    }
  }
}

} // namespace cudalint::checks
