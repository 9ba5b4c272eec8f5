//===- BufferOverflow.cpp - cuda-buffer-overflow --------------------------===//
//
// A copy or a memset provably runs past the end of a buffer.
//
//===----------------------------------------------------------------------===//

#include "checks/Blame.h"
#include "fixes/Spelling.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::checks {

using api::Role;
using ir::Operator;
using symbolic::Atom;
using symbolic::Monomial;

/// Whether End > Extent. The unknowns in the extent are taken to be positive,
/// since an empty buffer is of no use; any other may be zero.
static bool isPast(const Polynomial *End, const Term &Extent, Terms &Make) {
  if (const Term &Part = Extent.unnamed(); Part.is(Operator::Divide) &&
                                           Part.Left->Value == End &&
                                           Part.Right->constant() > 1)
    return true;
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

/// Whether a sizeof serves as a number of elements in it, as that of a key does
/// where there is a histogram for each of its bytes.
static bool countsBySizeof(const Term &Size) {
  const Term &Product = Size.unnamed();
  return Product.is(Operator::Multiply) &&
         ((Product.Left->scale() && Product.Right->scale()) ||
          countsBySizeof(*Product.Left) || countsBySizeof(*Product.Right));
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
  if (const Term *Bytes =
          Buffer.Covers ? Buffer.Covers : Event.number(Role::Bytes))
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
      Pitch->PitchOf !=
          (A.placeOf(Buffer.Target).Pitch ? Buffer.Target : Id<Object>()))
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
  const Operand *Other = Event.find(opposite(Buffer.Bound->Is));
  if (!Bytes || Bytes->constant() || !Bytes->scale() || !Other ||
      !Other->Extent || Other->Extent->Value != Bytes->Value ||
      Buffer.Extent->Value == Bytes->Value)
    return false;
  const uint64_t Each = M.sizeOf(Bytes->scale());
  if (Event.find(Role::Bytes)->Ceiling.value_or(INT64_MAX) <= int64_t(Each))
    return false;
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
static bool hasOtherCause(const Context &C, const Call &Event,
                          const Operand &Buffer) {
  const Call *Origin = C.A.placeOf(Buffer.Target).Origin;
  return hasWrongSize(C, Event) || (Origin && hasWrongSize(C, *Origin)) ||
         isAddressOfPointer(C.A, Event, Buffer) ||
         hasWrongItemSize(C.A, Event) ||
         (Event.find(Role::Width) &&
          C.M.is(Buffer.Pointee, ir::Type::Kind::Pointer));
}

namespace {
struct Overflow {
  /// Whether the size alone is too large, whatever the buffer is for.
  bool IsSizePastEnd;
  /// The size of the buffer's allocation, if that counts elements.
  const SizeUse *ShortAllocation;
};
} // namespace

static std::optional<Overflow> findOverflow(const Context &C, const Call &Event,
                                            const Operand &Buffer) {
  const Polynomial *End = Buffer.Extent ? endOf(C.A, Event, Buffer) : nullptr;
  if (!End)
    return std::nullopt;
  const bool IsPast = isPast(End, *Buffer.Extent, C.A.Make);
  if (!(IsPast || isNoBufferForThem(C.A, Event, Buffer)) ||
      hasOtherCause(C, Event, Buffer))
    return std::nullopt;
  const Term *Bytes = Event.number(Role::Bytes);
  const Call *Origin = C.A.placeOf(Buffer.Target).Origin;
  const SizeUse *Allocated =
      Origin ? C.Sizes.find(*Origin, Role::Bytes) : nullptr;
  return Overflow{IsPast && Bytes && !Buffer.Covers && End == Bytes->Value,
                  Allocated && Allocated->isWrong() ? Allocated : nullptr};
}

static Fix stepInBytes(const ir::Module &M, const Operand &Buffer) {
  const ir::Syntax &Sum = M.withoutCasts(Buffer.Written);
  const bool IsOnlyStep = !Buffer.Number->is(Operator::Add) ||
                          !hasByteStep(M, *Buffer.Number->Left);
  if (Sum.Is != ir::Syntax::Shape::Sum || !IsOnlyStep || !Sum.IsEditable ||
      M.is(M[Sum.Operands[0]].OfType, ir::Type::Kind::Integer))
    return {};
  FixBuilder Edits(M);
  Edits.replace(
      M[Sum.Operands[0]],
      (Buffer.Bound->Is == Role::Source ? "(const char *)" : "(char *)") +
          fixes::textAt(M[Sum.Operands[0]], ir::Precedence::Prefix));
  return Edits.take();
}

/// Where the step got its value, unless that is in the argument itself.
static ir::Range placeOfBytes(const ir::Module &M, const Operand &Buffer) {
  const Term *Step = Buffer.Number;
  while (Step->is(Operator::Add))
    Step = hasByteStep(M, *Step->Right) ? Step->Right : Step->Left;
  const Id<ir::Syntax> Made = Step->Left->Written;
  return Made && !M[Buffer.Written].Where.contains(M[Made].Where)
             ? M[Made].Where
             : ir::Range();
}

static void reportByteStep(Context &C, const Call &Event,
                           const Operand &Buffer) {
  C.report(C.M[Buffer.Written].Where,
           quote(C.M.withoutCasts(Buffer.Written).Text) +
               " adds a byte count to a typed pointer, which multiplies it by "
               "the element's size again; " +
               Event.Api->Name +
               " uses the wrong part of the buffer, or runs past its end; add "
               "elements, or cast to 'char *' first")
      .fix(stepInBytes(C.M, Buffer))
      .note(placeOfBytes(C.M, Buffer), "the number of bytes is computed here")
      .noteCalls(Event.Where)
      .noteOrigin(Buffer, Event.Where);
}

static llvm::StringRef outcomeOf(const Analysis &A, const Call &Event,
                                 const Operand &Buffer) {
  if (!Event.row().isTransfer())
    return "it hits other data, or crashes";
  if (A.spaceOf(Buffer) != api::Space::Pageable)
    return "the call fails with cudaErrorInvalidValue";
  return Buffer.Bound->Is == Role::Source
             ? "it reads other host memory, or crashes"
             : "it overwrites other host memory";
}

/// "copies 128 bytes into 'd', a buffer of 64", as far as the numbers are
/// known.
static std::string describe(const Context &C, const Call &Event,
                            const Operand &Buffer) {
  const std::string Name =
      Buffer.Bound->Member ? "a buffer" : C.quoted(Buffer.Written);
  const std::optional<int64_t> Extent = Buffer.Extent->constant(),
                               End = endOf(C.A, Event, Buffer)->asConstant();
  if (!Extent || !End)
    return "runs past the end of " + Name +
           (Extent ? ", a buffer of " + std::to_string(*Extent) + " bytes"
                   : "");
  const Term *Bytes = Buffer.Covers ? Buffer.Covers : Event.number(Role::Bytes);
  if (!Bytes || Bytes->constant() != End)
    return llvm::formatv(
        "reaches byte {0} of the buffer behind {1}, which has {2} bytes", *End,
        Name, *Extent);
  const Role Is = Buffer.Bound->Is;
  const bool Copies = Event.row().Does == api::Effect::Copy ||
                      Event.row().Does == api::Effect::CopyText;
  const bool IsSource = Is == Role::Source ||
                        (Is == Role::Symbol && Event.find(Role::Destination));
  return llvm::formatv("{0} {1} bytes {2} {3}, a buffer of {4}",
                       Copies                                 ? "copies"
                       : Event.row().Does == api::Effect::Set ? "sets"
                                                              : "uses",
                       *End,
                       !Copies    ? "of"
                       : IsSource ? "out of"
                                  : "into",
                       Name, *Extent);
}

static void report(Context &C, const Call &Event, const Operand &Buffer,
                   const Overflow &Found) {
  const Operand *Given =
      Buffer.Covers
          ? &Buffer
          : Event.find(Event.find(Role::Bytes) ? Role::Bytes : Role::Height);
  const ir::Syntax &Size = C.M[Given->Written];
  Report R = C.report(
      Size.Where, Event.Api->Name + " " + describe(C, Event, Buffer) + "; " +
                      outcomeOf(C.A, Event, Buffer) +
                      (Event.row().Does == api::Effect::CopyText
                           ? "; allocate one more byte for the terminator"
                           : "; pass a size that fits, or enlarge the buffer"));
  R.noteCalls(Event.Where).noteOrigin(Buffer, Event.Where);
  if (Found.ShortAllocation) {
    R.note(C.M[Found.ShortAllocation->Written].Where,
           "this size counts elements, not bytes",
           C.SizeEdits.fixFor(*Found.ShortAllocation));
  } else if (const std::string Fitting =
                 fixes::spellExtent(C.A, Buffer, Event.Where);
             Found.IsSizePastEnd && !Fitting.empty()) {
    FixBuilder Edits(C.M);
    Edits.replace(Size, Fitting);
    R.note(Size.Where, quote(Fitting) + " is the size that fits", Edits.take());
  }
}

void checkBufferOverflow(Context &C) {
  for (const Call &Event : C.certainCalls()) {
    for (const Operand &Buffer : Event.Operands) {
      // What the host does with its own memory is left to other tools.
      const bool IsOurs =
          Event.row().isTransfer() ||
          (Buffer.Covers && (Event.row().Does == api::Effect::RunOnDevice ||
                             C.A.isCudaMemory(Buffer)));
      if (!IsOurs || !api::isBuffer(Buffer.Bound->Is) || !Buffer.isPointer() ||
          !Buffer.Written)
        continue;
      if (Event.row().isTransfer() && hasByteStep(C.M, *Buffer.Number) &&
          !Buffer.Number->PitchOf && !Buffer.Bound->Member &&
          !(Buffer.Extent && countsBySizeof(*Buffer.Extent)))
        reportByteStep(C, Event, Buffer);
      else if (const auto Found = findOverflow(C, Event, Buffer))
        report(C, Event, Buffer, *Found);
    }
  }
}

} // namespace cudalint::checks
