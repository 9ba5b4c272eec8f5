//===- Containers.cpp - Models of the C++ library -------------------------===//
//
// Whatever its real layout, a container is modelled as a pointer followed by a
// length, and a smart pointer or an iterator as just the pointer.
//
//===----------------------------------------------------------------------===//

#include "analysis/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace cudalint::analysis {

using api::Effect;
using api::Role;
using api::Trait;
using ir::Operator;
using Kind = ir::Type::Kind;

static constexpr int64_t LengthOffset = Memory::PointerSize;

/// What an argument holds, however it is passed.
Value Interpreter::valueOf(const Call &Own, const Operand &Given, State &S) {
  if (M[Own.Where.At->Site].Arguments[Given.Bound->Position].Passed ==
      ir::Passing::Value)
    return Given;
  const Id<ir::Type> T = M.pointee(Given.Bound->OfType);
  return T && api::wrapsPointer(M[T]) ? Store.loadPointer(S, Given)
                                      : Store.load(S, Given, T);
}

/// Room for a result that is returned by reference.
Value Interpreter::scratch(const ir::Instruction &I, State &S) {
  Id<Object> &Own = OwnObjects[&I];
  if (!Own) {
    Object Row;
    Row.Is = Object::Kind::Allocation;
    Own = Objects.add(std::move(Row));
  }
  Store.create(S, Own, Contents::Fill::Unknown);
  return Store.pointerTo(Own);
}

std::optional<Value> Interpreter::applyHelper(const Call &Own, State &S) {
  const ir::Instruction &I = *Own.Where.At;
  const ir::CallSite &Site = M[I.Site];
  switch (const Effect Does = Own.row().Does) {
  case Effect::Construct: {
    const unsigned First = Site.HasResultSlot ? 0 : 1;
    const Value Target =
        operand(S, I, Site.HasResultSlot ? Site.Arguments.size() : 0);
    const Id<ir::Type> Class =
        Site.HasResultSlot ? I.OfType : M.pointee(Site.Arguments[0].OfType);
    for (const auto &[Field, Position] :
         llvm::zip(M[Class].Fields,
                   llvm::seq<unsigned>(First, Site.Arguments.size()))) {
      Value Given = operand(S, I, Position);
      if (Given.isInteger() && M.is(M[Field].OfType, Kind::Integer))
        Given.Number =
            Make.named(Given.Number, Field, Site.Arguments[Position].Written);
      Store.store(S, Store.advance(Target, int64_t(M[Field].Offset)),
                  M.sizeOf(M[Field].OfType), Given);
    }
    return Target;
  }
  case Effect::Identity: {
    const Operand &Given = Own.Operands.back();
    // Only mapped memory has a device pointer.
    if (Own.find(Role::Out))
      Store.markRegistered(S, Given);
    return Given.Bound->Is == Role::Value ? valueOf(Own, Given, S)
                                          : Value(Given);
  }
  case Effect::Swap: {
    const Id<ir::Type> T = M.pointee(Own.Operands[0].Bound->OfType);
    if (M.is(T, Kind::Pointer)) {
      const Value First = Store.load(S, Own.Operands[0], T);
      Store.store(S, Own.Operands[0], M.sizeOf(T),
                  Store.load(S, Own.Operands[1], T));
      Store.store(S, Own.Operands[1], M.sizeOf(T), First);
      return std::nullopt;
    }
    const Value Spare = scratch(I, S);
    Store.copy(S, Spare, Own.Operands[0], M.sizeOf(T));
    Store.copy(S, Own.Operands[0], Own.Operands[1], M.sizeOf(T));
    Store.copy(S, Own.Operands[1], Spare, M.sizeOf(T));
    S.Objects.erase(Spare.Target);
    return std::nullopt;
  }
  case Effect::Exchange: {
    const Id<ir::Type> T = M.pointee(Own.Operands[0].Bound->OfType);
    const Value Old = Store.load(S, Own.Operands[0], T);
    const bool IsScalar = !Site.HasResultSlot;
    Store.store(S, Own.Operands[0], M.sizeOf(T),
                IsScalar ? valueOf(Own, Own.Operands[1], S) : Value());
    return IsScalar ? std::optional(Old) : std::nullopt;
  }
  case Effect::Select:
    return selector(Store.unknown(I.OfType));
  case Effect::Equal:
  case Effect::NotEqual: {
    const Value A = valueOf(Own, Own.Operands[0], S);
    const Value B = valueOf(Own, Own.Operands[1], S);
    if (!A.isPointer() || !B.isPointer())
      return std::nullopt;
    return pointerArithmetic(
        Does == Effect::Equal ? Operator::Equal : Operator::NotEqual, A, B);
  }
  case Effect::Minimum:
  case Effect::Maximum: {
    const Term *A = valueOf(Own, Own.Operands[0], S).term();
    const Term *B = valueOf(Own, Own.Operands[1], S).term();
    if (!A || !B)
      return std::nullopt;
    const Value Chosen = Value::integer(Make.apply(
        Does == Effect::Minimum ? Operator::Minimum : Operator::Maximum, A, B));
    if (!M.pointee(I.OfType))
      return Chosen;
    const Value Place = scratch(I, S);
    Store.store(S, Place, M.sizeOf(M.pointee(I.OfType)), Chosen);
    return Place;
  }
  default:
    return std::nullopt;
  }
}

Id<ir::Type> Interpreter::elementOf(const Call &Own) const {
  const Id<ir::Type> Class = M.pointee(Own.find(Role::Self)->Bound->OfType);
  if (!Class)
    return {};
  const Id<ir::Type> Element = M[Class].Element;
  // The first argument of `unique_ptr<T[]>` and of an iterator is not T itself.
  const bool IsIndirect =
      Own.row().Does == Effect::Advance ||
      (M.is(Element, Kind::Array) && M.sizeOf(Element) == 0);
  return Element && IsIndirect ? M[Element].Element : Element;
}

Value Interpreter::storageOf(const Call &Own, const Call &Event, State &S) {
  const Operand &Self = *Own.find(Role::Self);
  const api::Function &Row = Own.row();
  if (Row.has(Trait::Inline))
    return Self;
  const Value Storage = Store.loadPointer(S, Self);
  // The container's type tells where even unknown storage is.
  if (Storage.isPointer() && Row.Of == api::Family::Container && Self.Pointee &&
      !M[Self.Pointee].HasCustomPolicy &&
      Objects[Storage.Target].Is == Object::Kind::Opaque &&
      !Objects[Storage.Target].Origin) {
    Object &Known = Objects[Storage.Target];
    Known.In = Row.In;
    Known.Of = Row.Of;
    Known.Origin = &Event;
  }
  return Storage.isUninitialized() ? Value() : Storage;
}

const Term *Interpreter::lengthOf(const Call &Own, State &S) {
  const Operand &Self = *Own.find(Role::Self);
  const Id<ir::Type> Class = M.pointee(Self.Bound->OfType);
  const uint64_t Each = M.sizeOf(elementOf(Own));
  if (!Own.row().has(Trait::Inline)) {
    Value Place = Store.advance(Self, LengthOffset);
    Place.Origin = nullptr;
    return termOf(Store.loadInteger(S, Place));
  }
  const bool IsArray = Each != 0 && (M.is(Class, Kind::Array) ||
                                     M[Class].ClassName == "std::array");
  return IsArray ? Make.literal(int64_t(M.sizeOf(Class) / Each)) : termOf({});
}

void Interpreter::resize(const Call &Own, const Call &Event, State &S) {
  const Operand &Self = *Own.find(Role::Self);
  const Id<ir::Type> Element = elementOf(Own);
  const Term *Length =
      Own.row().has(Trait::Zeroes) ? Make.literal(0) : Own.number(Role::Count);
  const Term *Extent = nullptr;
  if (Length && Element) {
    const Term *Each = Make.sizeOf(Element, M.sizeOf(Element));
    Extent = Make.apply(Operator::Multiply, Length, Each);
    if (M.sizeOf(Element) > 1)
      Uses.noteCount(*Length, Uses.reason(Reason::Kind::IsLength,
                                          Own.Where.At->Written, Element));
  }
  const auto &Arguments = M[Own.Where.At->Site].Arguments;
  const bool IsNewTable = Length && M.is(Element, Kind::Pointer) &&
                          Own.Api->Name.ends_with("(constructor)") &&
                          (Arguments.size() < 3 || Arguments[2].IsDefaulted);
  Store.create(S, Event.Allocated,
               IsNewTable ? Contents::Fill::Zero : Contents::Fill::Unknown,
               Extent);
  Store.store(S, Self, Memory::PointerSize, Store.pointerTo(Event.Allocated));
  Store.store(S, Store.advance(Self, LengthOffset), Memory::PointerSize,
              Value::integer(Length ? Length : termOf({})));
}

void Interpreter::append(const Call &Own, const Call &Event, State &S) {
  const Value Storage = storageOf(Own, Event, S);
  const Term *Length = lengthOf(Own, S);
  const Id<ir::Type> Element = elementOf(Own);
  if (M.is(Element, Kind::Pointer) && Storage.isPointer()) {
    Store.store(
        S,
        Value::pointer(Storage.Target, Make.advance(Storage.Number, Length,
                                                    Memory::PointerSize)),
        Memory::PointerSize, valueOf(Own, Own.Operands[1], S));
  } else {
    Store.forget(S, Storage);
    if (M.is(Element, Kind::Record))
      Store.forgetReachable(S, Own.Operands[1],
                            M[Own.Where.At->Site].Arguments[1].IsReadOnly);
  }
  if (Storage.isPointer())
    Store.edit(S, Storage.Target).Extent = nullptr;
  Store.store(S, Store.advance(*Own.find(Role::Self), LengthOffset),
              Memory::PointerSize,
              Value::integer(Make.advance(Length, Make.literal(1), 1)));
}

std::optional<Value> Interpreter::applyContainer(const Call &Own,
                                                 const Call &Event, State &S) {
  const Operand &Self = *Own.find(Role::Self);
  const Id<ir::Type> Element = elementOf(Own);
  const Value Null = Value::integer(Make.literal(0));
  const auto Advanced = [&](const Term *Count) {
    Value Pointer = storageOf(Own, Event, S);
    if (!Pointer.isPointer() || M.sizeOf(Element) == 0)
      return Value();
    Pointer.Number =
        Make.advance(Pointer.Number, Count, int64_t(M.sizeOf(Element)));
    Pointer.Pointee = Element;
    return Pointer;
  };
  switch (Own.row().Does) {
  case Effect::Resize:
    resize(Own, Event, S);
    return std::nullopt;
  case Effect::Append:
    append(Own, Event, S);
    return std::nullopt;
  case Effect::Destroy:
    releaseOwned(Own, Event, S);
    return std::nullopt;
  case Effect::Data:
    return storageOf(Own, Event, S);
  case Effect::End:
    return Advanced(lengthOf(Own, S));
  case Effect::Element: {
    const Term *Index = termOf(*Own.find(Role::Count));
    if (const Term *Greatest = S.Known.greatest(*Index, Make);
        Greatest && M.sizeOf(Element) > 1)
      Uses.noteCount(*Greatest, Uses.reason(Reason::Kind::Indexes,
                                            Own.Where.At->Written, Element));
    return Advanced(Index);
  }
  case Effect::Length:
    return Value::integer(
        Make.length(lengthOf(Own, S), Element, Own.Where.At->Written));
  case Effect::IsEmpty:
    return Value::integer(
        Make.apply(Operator::Equal, lengthOf(Own, S), Make.literal(0)));
  case Effect::Advance:
    Store.store(S, Self, Memory::PointerSize, Advanced(Make.literal(1)));
    return Self;
  case Effect::Wrap: {
    const Operand *Given = Own.Operands.size() > 1 ? &Own.Operands[1] : nullptr;
    const Value Held = Given ? valueOf(Own, *Given, S) : Null;
    if (Held.isPointer() && Event.Deletes != api::Family::None)
      Objects[Held.Target].IsOwned = Event.Deletes == Objects[Held.Target].Of;
    // A unique_ptr can only be moved from.
    if (const Id<ir::Type> From =
            Given ? M.pointee(Given->Bound->OfType) : Id<ir::Type>();
        From && Given->Bound->Is == Role::Value &&
        M[From].ClassName == "std::unique_ptr")
      Store.store(S, *Given, Memory::PointerSize, Null);
    if (Own.row().has(Trait::Replaces))
      releaseOwned(Own, Event, S);
    Store.store(S, Self, Memory::PointerSize, Held);
    return Self;
  }
  case Effect::Release: {
    const Value Held = Store.loadPointer(S, Self);
    Store.store(S, Self, Memory::PointerSize, Null);
    return Held;
  }
  default:
    llvm_unreachable("not a container's effect");
  }
}

} // namespace cudalint::analysis
