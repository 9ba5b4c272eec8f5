//===- Gatherer.cpp - Collects the evidence about units -------------------===//

#include "units/Gatherer.h"
#include "engine/Evaluate.h"
#include "models/Containers.h"
#include "models/PitchedMemory.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::units {

using api::Role;
using ir::Opcode;
using ir::Operator;

Gatherer::Gatherer(models::World &W, Evidence &Uses)
    : CudaModel(W, {Opcode::Offset, Opcode::Binary, Opcode::View}), Uses(Uses) {
}

/// What bounds an index is a count.
void Gatherer::noteIndex(const Term &Index, const Reason &Why, const State &S) {
  if (M.sizeOf(Why.Element) > 1)
    if (const Term *Greatest = S.Known.greatest(Index, Make))
      Uses.noteCount(*Greatest, Why);
}

void Gatherer::noteStep(const ir::Instruction &I, const State &S,
                        const Value &Result) {
  const Term &Index = indexOf(E, I, S);
  const Reason Why = Uses.reason(Reason::Kind::Indexes, I.Written, I.OfType);
  noteIndex(Index, Why, S);
  if (!Result.isPointer())
    return;
  if (const Polynomial *Reach = models::reachOf(E, S, Result, I.OfType))
    Uses.noteReach(Result.Target, {Reach, false, Why});
  if (E.Current->Caller)
    Uses.noteIndex(I, Index);
}

void Gatherer::noteArithmetic(const ir::Instruction &I, const Term &Result) {
  if (Result.Is != Term::Kind::Operation)
    return;
  const Term &A = *Result.Left, &B = *Result.Right;
  if (Result.Op == Operator::Multiply)
    Uses.noteProduct(A, B, I.Written);
  else if (Result.Op == Operator::Divide)
    Uses.noteQuotient(A, B);
  else if (Result.Op == Operator::Remainder && A.PitchOf)
    Uses.notePitchTest(A.PitchOf);
  else if (ir::isComparison(Result.Op) && !Result.Varies && A.constant() != 0 &&
           B.constant() != 0)
    for (const Term *Side : {&A, &B})
      if (Side->PitchOf)
        Uses.notePitchComparison(Side->PitchOf);
}

void Gatherer::after(const ir::Instruction &I, State &S, Value &Result) {
  if (I.Op == Opcode::Offset && I.Written)
    noteStep(I, S, Result);
  else if (I.Op == Opcode::Binary && Result.isInteger() &&
           !E.operand(S, I, 0).isPointer())
    noteArithmetic(I, *Result.Number);
  else if (I.Op == Opcode::View && Result.isPointer() && !Result.Origin)
    Uses.noteView(Result.Target, I.OfType);
}

void Gatherer::onAssign(Id<ir::Variable> Slot, const Term &Assigned) {
  if (M[Slot].isMemberOrGlobal())
    Uses.noteAssignment(Slot, Assigned);
}

void Gatherer::onParameter(const ir::Function &F, unsigned Position,
                           const Value &Given) {
  if (Given.isInteger() &&
      W.Library.wrappers().says(api::Wrappers::Fact::ByteCount, M, F, Position))
    Uses.noteBytes(*Given.Number);
}

void Gatherer::onAccess(const models::Access &Event, const Paths &) {
  const ir::Instruction &I = *Event.Where.At;
  const Value &Pointer = Event.Pointer;
  if (I.Site || Pointer.Origin ||
      Objects[Pointer.Target].Is != Object::Kind::Allocation)
    return;
  if (M.sizeOf(I.OfType) == 1)
    Uses.noteByteAccess(Pointer.Target);
  else if (Pointer.Number == Make.literal(0))
    Uses.noteReach(
        Pointer.Target,
        {Make.constant(int64_t(M.sizeOf(I.OfType))), false,
         Uses.reason(Reason::Kind::Indexes, Event.Written, I.OfType)});
}

/// A size that is known to be in bytes shows how large its buffers are.
void Gatherer::onCall(const Call &Event, Paths &) {
  const Term *Count = Event.number(Role::Count);
  if (const Term *Each = Event.number(Role::ItemBytes); Each && Count)
    Uses.noteProduct(*Count, *Each, Event.Where.At->Written);
  for (const Role Is : {Role::Bytes, Role::Width}) {
    const models::Operand *Size = Event.find(Is);
    if (!Size || !Size->isInteger() || !Size->Number->scale())
      continue;
    const Id<ir::Syntax> Written = Size->Bound->Member && Size->Number->Written
                                       ? Size->Number->Written
                                       : Size->Written;
    const Evidence::Reach Covered{
        Size->Number->Value, Is == Role::Width,
        Uses.reason(Reason::Kind::Measures, Written, Size->Number->scale())};
    if (Event.Allocated)
      Uses.noteReach(Event.Allocated, Covered);
    for (const models::Operand &Buffer : Event.Operands)
      if (api::isBuffer(Buffer.Bound->Is) && Buffer.isPointer())
        Uses.noteReach(Buffer.Target, Covered);
  }
}

std::optional<engine::Value> Gatherer::applyCall(const Call &Own, const Call &,
                                                 State &S) {
  const api::Effect Does = Own.row().Does;
  if (Does != api::Effect::Resize && Does != api::Effect::Element)
    return std::nullopt;
  const Id<ir::Type> Element = elementOfContainer(M, Own);
  const Id<ir::Syntax> Written = Own.Where.At->Written;
  if (Does == api::Effect::Element)
    noteIndex(*E.termOf(*Own.find(Role::Count)),
              Uses.reason(Reason::Kind::Indexes, Written, Element), S);
  else if (const Term *Length = Own.number(Role::Count);
           Length && M.sizeOf(Element) > 1)
    Uses.noteCount(*Length,
                   Uses.reason(Reason::Kind::IsLength, Written, Element));
  return std::nullopt;
}

/// The numbers of elements that the launch may be meant for.
static llvm::SmallVector<const Polynomial *, 3>
coveredCounts(const models::Launch &Event, symbolic::Terms &Make) {
  const Polynomial *BlockSize = Event.Block[0]->Value;
  const Term *Blocks = &Event.Grid[0]->unnamed();
  if (Blocks->is(Operator::Add))
    Blocks = &Blocks->Left->unnamed();
  if (!Blocks->is(Operator::Divide) || Blocks->Right->Value != BlockSize)
    return {Make.apply(Operator::Multiply, Event.Grid[0]->Value, BlockSize)};
  const Polynomial *Next =
      Make.apply(Operator::Add, Blocks->Left->Value, Make.constant(1));
  return {Blocks->Left->Value, Next,
          Make.apply(Operator::Subtract, Next, BlockSize)};
}

/// A grid of `(n + b - 1) / b` blocks of `b` threads covers `n` elements of the
/// buffers, even if the kernel's body is out of sight.
void Gatherer::onLaunch(const models::Launch &Event, Paths &) {
  if (Event.IsComplete)
    return;
  const auto Counts = coveredCounts(Event, Make);
  for (const auto &[Given, Buffer] :
       llvm::zip(llvm::drop_begin(M[Event.Where.At->Site].Arguments,
                                  ir::FirstKernelArgument),
                 Event.Arguments)) {
    const Id<ir::Type> Element = M.pointee(Given.OfType);
    if (!Buffer.isPointer() || Given.Passed != ir::Passing::Value ||
        M.sizeOf(Element) <= 1)
      continue;
    for (const Polynomial *Count : Counts)
      Uses.noteReach(
          Buffer.Target,
          {Make.apply(Operator::Multiply, Count,
                      Make.constant(int64_t(M.sizeOf(Element)))),
           false, Uses.reason(Reason::Kind::Launches, Given.Written, Element)});
  }
}

} // namespace cudalint::units
