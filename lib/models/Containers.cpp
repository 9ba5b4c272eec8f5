//===- Containers.cpp - Containers and their iterators --------------------===//

#include "models/Containers.h"
#include "models/LibraryCalls.h"

namespace cudalint::models {

using api::Effect;
using api::Family;
using api::Role;
using api::Trait;
using ir::Operator;
using Kind = ir::Type::Kind;

static constexpr int64_t LengthOffset = Memory::PointerSize;

Id<ir::Type> elementOfContainer(const ir::Module &M, const Call &Event) {
  const Id<ir::Type> Class = M.pointee(Event.find(Role::Self)->Bound->OfType);
  if (!Class)
    return {};
  const Id<ir::Type> Element = M[Class].Element;
  // The first argument of `unique_ptr<T[]>` and of an iterator is not T itself.
  const bool IsIndirect =
      Event.row().Does == Effect::Advance ||
      (M.is(Element, Kind::Array) && M.sizeOf(Element) == 0);
  return Element && IsIndirect ? M[Element].Element : Element;
}

void Containers::describeCall(Call &Event, const Paths &) {
  if (Event.row().Does != Effect::Resize)
    return;
  Event.Allocated = Buffers.addAllocation(Event, elementOfContainer(M, Event));
  if (const Id<ir::Type> Class = Event.find(Role::Self)->Pointee;
      Class && M[Class].HasCustomPolicy)
    Places.edit(Event.Allocated).In = api::Space::Unknown;
}

Value Containers::storageOf(const Call &Own, const Call &Event, State &S) {
  const Operand &Self = *Own.find(Role::Self);
  const api::Function &Row = Own.row();
  if (Row.has(Trait::Inline))
    return Self;
  const Value Storage = Store.loadPointer(S, Self);
  // The container's type tells where even unknown storage is.
  if (Storage.isPointer() && Row.Of == Family::Container && Self.Pointee &&
      !M[Self.Pointee].HasCustomPolicy &&
      Objects[Storage.Target].Is == Object::Kind::Opaque &&
      !Places[Storage.Target].Origin) {
    Placement &Known = Places.edit(Storage.Target);
    Known.In = Row.In;
    Known.Of = Row.Of;
    Known.Origin = &Event;
  }
  return Storage.isUninitialized() ? Value() : Storage;
}

/// A loop forgets that its iterator moves by whole elements.
Value Containers::alignInTable(Value Place) const {
  if (!Place.isPointer() || Places[Place.Target].Of != Family::Container ||
      !M.is(Objects[Place.Target].Element, Kind::Pointer) ||
      Place.Number->Value->stride() != 1)
    return Place;
  const Term *Index = Make.apply(Operator::Divide, Place.Number,
                                 Make.literal(Memory::PointerSize));
  Place.Number = Make.advance(Make.literal(0), Index, Memory::PointerSize);
  return Place;
}

Value Containers::elementAt(const Call &Own, const Call &Event,
                            const Term *Index, State &S) {
  const Id<ir::Type> Element = elementOfContainer(M, Own);
  Value Pointer = storageOf(Own, Event, S);
  if (!Pointer.isPointer() || M.sizeOf(Element) == 0)
    return {};
  Pointer.Number =
      Make.advance(Pointer.Number, Index, int64_t(M.sizeOf(Element)));
  Pointer.Pointee = Element;
  return Pointer;
}

const Term *Containers::lengthOf(const Call &Own, State &S) {
  const Operand &Self = *Own.find(Role::Self);
  if (!Own.row().has(Trait::Inline)) {
    Value Place = Store.advance(Self, LengthOffset);
    Place.Origin = nullptr;
    return E.termOf(Store.loadInteger(S, Place));
  }
  const Id<ir::Type> Class = M.pointee(Self.Bound->OfType);
  const uint64_t Each = M.sizeOf(elementOfContainer(M, Own));
  const bool IsArray = Each != 0 && (M.is(Class, Kind::Array) ||
                                     M[Class].ClassName == "std::array");
  return IsArray ? Make.literal(int64_t(M.sizeOf(Class) / Each)) : E.termOf({});
}

void Containers::setLength(const Call &Own, const Term *Length, State &S) {
  Store.store(S, Store.advance(*Own.find(Role::Self), LengthOffset),
              Memory::PointerSize, Value::integer(Length));
}

/// Only a new container is known to have no room to spare.
void Containers::releaseIfOutgrown(const Call &Own, const Call &Event,
                                   const Term &Wanted, State &S) {
  const Snapshot Old =
      Buffers.snapshot(S, Store.loadPointer(S, *Own.find(Role::Self)));
  if (Places.isCudaMemory(Old) && Old.Extent && Places[Old.Target].Origin &&
      Places[Old.Target].Origin->Api->Name.ends_with("(constructor)") &&
      Make.apply(Operator::Subtract, Wanted.Value, Old.Extent->Value)
          ->isPositive())
    Buffers.release(S, Old, Event);
}

void Containers::resize(const Call &Own, const Call &Event, State &S) {
  const Id<ir::Type> Element = elementOfContainer(M, Own);
  const Operand *List = Own.find(Role::List);
  const Term *Length =
      Own.row().has(Trait::Zeroes) ? Make.literal(0)
      : List ? Store.loadInteger(S, Store.advance(*List, LengthOffset)).term()
             : Own.number(Role::Count);
  const Term *Extent = Length && Element
                           ? Make.apply(Operator::Multiply, Length,
                                        Make.sizeOf(Element, M.sizeOf(Element)))
                           : nullptr;
  if (Extent && Own.Api->Name.ends_with("resize"))
    releaseIfOutgrown(Own, Event, *Extent, S);
  const auto &Arguments = M[Own.Where.At->Site].Arguments;
  const bool IsNewTable = Length && M.is(Element, Kind::Pointer) &&
                          Own.Api->Name.ends_with("(constructor)") &&
                          (Arguments.size() < 3 || Arguments[2].IsDefaulted);
  Buffers.create(S, Event.Allocated,
                 IsNewTable ? Contents::Fill::Zero : Contents::Fill::Unknown,
                 Extent);
  if (List) {
    const Value Elements = Store.loadPointer(S, *List);
    if (Extent && Extent->constant() && !M[Element].Destructor)
      Store.copy(S, Store.pointerTo(Event.Allocated), Elements,
                 *Extent->constant());
    else
      Store.forgetReachable(S, Elements, /*IsReadOnly=*/true);
  }
  Store.store(S, *Own.find(Role::Self), Memory::PointerSize,
              Store.pointerTo(Event.Allocated));
  setLength(Own, Length ? Length : E.termOf({}), S);
}

void Containers::append(const Call &Own, const Call &Event, State &S) {
  const Value Storage = storageOf(Own, Event, S);
  const Term *Length = lengthOf(Own, S);
  const Id<ir::Type> Element = elementOfContainer(M, Own);
  const Operand &Added = Own.Operands[1];
  if (M.is(Element, Kind::Pointer) && Storage.isPointer()) {
    const Term *End = Make.advance(Storage.Number, Length, Memory::PointerSize);
    Store.store(S, Value::pointer(Storage.Target, End), Memory::PointerSize,
                heldBy(E, Own, Added, S));
  } else {
    Store.forget(S, Storage);
    if (M.is(Element, Kind::Record))
      Store.forgetReachable(S, Added, argumentOf(M, Own, Added).IsReadOnly);
  }
  if (Storage.isPointer())
    Store.edit(S, Storage.Target).Extent = nullptr;
  setLength(Own, Make.advance(Length, Make.literal(1), 1), S);
}

std::optional<Value> Containers::applyCall(const Call &Own, const Call &Event,
                                           State &S) {
  switch (Own.row().Does) {
  case Effect::Resize:
    resize(Own, Event, S);
    return std::nullopt;
  case Effect::Append:
    append(Own, Event, S);
    return std::nullopt;
  case Effect::Destroy:
    if (const Snapshot &Storage = Own.find(Role::Self)->Held;
        Own.row().Of == Family::Container && Places.isCudaMemory(Storage))
      Buffers.release(S, Storage, Event);
    return std::nullopt;
  case Effect::Data:
    return alignInTable(storageOf(Own, Event, S));
  case Effect::End:
    return elementAt(Own, Event, lengthOf(Own, S), S);
  case Effect::Element:
    return elementAt(Own, Event, E.termOf(*Own.find(Role::Count)), S);
  case Effect::Length:
    return Value::integer(Make.length(
        lengthOf(Own, S), elementOfContainer(M, Own), Own.Where.At->Written));
  case Effect::IsEmpty:
    return Value::integer(
        Make.apply(Operator::Equal, lengthOf(Own, S), Make.literal(0)));
  case Effect::Advance:
    Store.store(S, *Own.find(Role::Self), Memory::PointerSize,
                elementAt(Own, Event, Make.literal(1), S));
    return *Own.find(Role::Self);
  default:
    return std::nullopt;
  }
}

} // namespace cudalint::models
