//===- Utilities.cpp - Small functions of the libraries -------------------===//

#include "models/Utilities.h"
#include "engine/Evaluate.h"
#include "models/LibraryCalls.h"
#include "models/Spans.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace cudalint::models {

using api::Effect;
using api::Role;
using ir::Operator;
using Kind = ir::Type::Kind;

/// Room for a result that is returned by reference.
Value Utilities::scratch(const ir::Instruction &I, State &S) {
  const Id<Object> Own = E.objectOf(I, {Object::Kind::Allocation});
  Store.create(S, Own, Contents::Fill::Unknown);
  return Store.pointerTo(Own);
}

Value Utilities::construct(const ir::Instruction &I, State &S) {
  const ir::CallSite &Site = M[I.Site];
  const unsigned First = Site.HasResultSlot ? 0 : 1;
  const Value Target =
      E.operand(S, I, Site.HasResultSlot ? Site.Arguments.size() : 0);
  const Id<ir::Type> Class =
      Site.HasResultSlot ? I.OfType : M.pointee(Site.Arguments[0].OfType);
  for (const auto &[Field, Position] :
       llvm::zip(M[Class].Fields,
                 llvm::seq<unsigned>(First, Site.Arguments.size()))) {
    Value Given = E.operand(S, I, Position);
    if (Given.isInteger() && M.is(M[Field].OfType, Kind::Integer))
      Given.Number =
          Make.named(Given.Number, Field, Site.Arguments[Position].Written);
    Store.store(S, Store.advance(Target, int64_t(M[Field].Offset)),
                M.sizeOf(M[Field].OfType), Given);
  }
  return Target;
}

void Utilities::swap(const Call &Own, State &S) {
  const Operand &A = Own.Operands[0], &B = Own.Operands[1];
  const Id<ir::Type> T = M.pointee(A.Bound->OfType);
  const uint64_t Size = M.sizeOf(T);
  if (M.is(T, Kind::Pointer)) {
    const Value First = Store.load(S, A, T);
    Store.store(S, A, Size, Store.load(S, B, T));
    Store.store(S, B, Size, First);
    return;
  }
  const Value Spare = scratch(*Own.Where.At, S);
  Store.copy(S, Spare, A, Size);
  Store.copy(S, A, B, Size);
  Store.copy(S, B, Spare, Size);
  S.Objects.erase(Spare.Target);
}

std::optional<Value> Utilities::exchange(const Call &Own, State &S) {
  const Operand &Place = Own.Operands[0];
  const Id<ir::Type> T = M.pointee(Place.Bound->OfType);
  const Value Old = Store.load(S, Place, T);
  const bool IsScalar = !M[Own.Where.At->Site].HasResultSlot;
  Store.store(S, Place, M.sizeOf(T),
              IsScalar ? heldBy(E, Own, Own.Operands[1], S) : Value());
  return IsScalar ? std::optional(Old) : std::nullopt;
}

std::optional<Value> Utilities::compare(const Call &Own, Operator Op,
                                        State &S) {
  const Value A = heldBy(E, Own, Own.Operands[0], S);
  const Value B = heldBy(E, Own, Own.Operands[1], S);
  if (!A.isPointer() || !B.isPointer())
    return std::nullopt;
  return pointerArithmetic(E, Op, A, B);
}

std::optional<Value> Utilities::calculate(const Call &Own, Operator Op,
                                          State &S) {
  const ir::Instruction &I = *Own.Where.At;
  const auto FormatOf = [&](Id<ir::Type> T) {
    return formatOf(M, M.pointee(T) ? M.pointee(T) : T);
  };
  const ir::Format Of = FormatOf(I.OfType);
  llvm::SmallVector<const Term *, 2> Numbers;
  for (const Operand &Each : Own.Operands) {
    const Term *Given = heldBy(E, Own, Each, S).term();
    if (!Given || (Of.IsFloating && Given->IsOpaque))
      return std::nullopt;
    const ir::Format From = FormatOf(Each.Bound->OfType);
    Numbers.push_back(From.IsFloating == Of.IsFloating
                          ? Given
                          : Make.convert(Given, From, Of));
  }
  const Value Chosen =
      Value::integer(Make.compute(Op, Of, Numbers.front(), Numbers.back()));
  if (!M.pointee(I.OfType))
    return Chosen;
  const Value Place = scratch(I, S);
  Store.store(S, Place, M.sizeOf(M.pointee(I.OfType)), Chosen);
  return Place;
}

Value Utilities::textLength(const Call &Own, State &S) {
  const Operand &Text = *Own.find(Role::HostReads);
  const Term *Length =
      Own.Api->Name == "strlen" ? lengthOfText(E, Text, S) : E.termOf({});
  if (Text.Extent) {
    Term *Bounded = Make.symbol();
    Bounded->Value = Bounded->Form = Length->Value;
    Bounded->Limit = Text.Extent;
    Length = Bounded;
  }
  return Value::integer(
      Make.length(Length, Text.Pointee, Own.Where.At->Written));
}

std::optional<Value> Utilities::applyCall(const Call &Own, const Call &,
                                          State &S) {
  if (const std::optional<Operator> Op = operatorOf(Own.row().Does))
    return calculate(Own, *Op, S);
  switch (Own.row().Does) {
  case Effect::Construct:
    return construct(*Own.Where.At, S);
  case Effect::Identity: {
    const Operand &Given = Own.Operands.back();
    return Given.Bound->Is == Role::Value ? heldBy(E, Own, Given, S)
                                          : Value(Given);
  }
  case Effect::Swap:
    swap(Own, S);
    return std::nullopt;
  case Effect::Exchange:
    return exchange(Own, S);
  case Effect::Equal:
    return compare(Own, Operator::Equal, S);
  case Effect::NotEqual:
    return compare(Own, Operator::NotEqual, S);
  case Effect::TextLength:
    return textLength(Own, S);
  default:
    return std::nullopt;
  }
}

} // namespace cudalint::models
