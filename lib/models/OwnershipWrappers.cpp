//===- OwnershipWrappers.cpp - Holders that free nothing ------------------===//
//
// A `std::vector` of plain pointers is a table like any other, and a
// `thrust::device_ptr` is one more copy of the pointer.
//
//===----------------------------------------------------------------------===//

#include "models/Containers.h"
#include "models/LibraryCalls.h"
#include "models/Ownership.h"

namespace cudalint::models {

using api::Effect;
using api::Family;
using api::Role;

/// Whether the call works on a vector of plain pointers.
static bool isOnTable(const ir::Module &M, const Call &Event) {
  return Event.row().Of == Family::Container &&
         Event.row().In == api::Space::Pageable &&
         M.is(elementOfContainer(M, Event), ir::Type::Kind::Pointer);
}

static bool isView(const ir::Module &M, Id<ir::Type> T) {
  return T && M[T].ClassName == "thrust::device_ptr";
}

/// Returns false if it may be any other call of a container or a wrapper.
bool Ownership::passThroughWrapper(State &S, const Call &Event) {
  const ir::Instruction &I = *Event.Where.At;
  const Effect Does = Event.row().Does;
  const bool IsOnTable = (Does == Effect::Append || Does == Effect::Destroy) &&
                         isOnTable(M, Event);
  const bool SetsView =
      Does == Effect::Wrap &&
      isView(M, M.pointee(Event.find(Role::Self)->Bound->OfType));
  if (!IsOnTable && !SetsView)
    return false;
  const Value Self = E.operand(S, I, 0);
  const Value Storage = IsOnTable ? Store.loadPointer(S, Self) : Self;
  if (!Storage.isPointer() ||
      (IsOnTable && Objects[Storage.Target].Is != Object::Kind::Allocation))
    return false;
  if (Does == Effect::Destroy) {
    Mixed.noteFreed(Storage, Event);
    Mixed.nameTable(Storage.Target, Self.slot());
    return true;
  }
  Operand Given = *Event.find(Role::Value);
  static_cast<Value &>(Given) = E.operand(S, I, 1);
  const Value Held = heldBy(E, Event, Given, S);
  if (Held.Is == Value::Kind::Unknown)
    return false;
  if (IsOnTable)
    write(S, I, Value::pointer(Storage.Target, Make.symbol()), Held);
  else
    addView(S, Self, Held);
  return true;
}

/// The `thrust::device_ptr` at \p Place gets \p Pointer.
void Ownership::addView(State &S, const Value &Place, const Value &Pointer) {
  if (!isFollowed(S) || !isTracked(Pointer) || !Place.isPointer() ||
      !Store.variableOf(Place.Target))
    return handOn(S, Pointer);
  Mixed.noteStore(Place, Pointer);
  addHome(S, Place, Place.slot(), Pointer);
}

/// Code out of sight gets at the elements of a vector through its iterators.
void Ownership::handOnTables(const State &S, const ir::Instruction &Call) {
  if (!isFollowed(S))
    return;
  for (const ir::Register Each : Call.Operands)
    if (const Value &Given = E.result(S, Each); Given.isPointer())
      for (const Id<Object> Reached : Store.reachableFrom(S, Given.Target))
        if (Places[Reached].Of == Family::Container)
          Mixed.noteHandedOn(Store.pointerTo(Reached));
}

void Ownership::beforeUnknownCall(const ir::Instruction &I, Paths &P) {
  for (const State &S : P)
    handOnTables(S, I);
}

/// The copies that an algorithm of Thrust is given end with the call.
void Ownership::dropViews(State &S, const Call &Event) {
  const ir::Instruction &I = *Event.Where.At;
  for (const auto &[Position, Given] : llvm::enumerate(M[I.Site].Arguments))
    if (Given.Passed == ir::Passing::Copy && isView(M, M.pointee(Given.OfType)))
      vacate(S, E.operand(S, I, Position), Memory::PointerSize);
}

/// The buffer that the call returns a `thrust::device_ptr` into, if it does.
Value Ownership::viewedBy(State &S, const Call &Event) {
  const ir::Instruction &I = *Event.Where.At;
  if (!M[I.Site].HasResultSlot || !isView(M, I.OfType))
    return {};
  const Value &First = E.operand(S, I, 0);
  if (Event.row().Does == Effect::Element)
    return Store.loadPointer(S, First);
  return Event.row().Does == Effect::Identity && isTracked(First) ? First
                                                                  : Value();
}

} // namespace cudalint::models
