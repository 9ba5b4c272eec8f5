//===- HandleTables.cpp - Streams and events that a loop creates ----------===//

#include "models/HandleTables.h"

namespace cudalint::models {

using api::Family;
using api::Role;

static bool isTimeline(Family Of) {
  return Of == Family::Stream || Of == Family::Event;
}

void HandleTables::onCall(const Call &Event, Paths &) {
  if (llvm::is_contained(
          {api::Effect::Swap, api::Effect::Exchange, api::Effect::Copy},
          Event.row().Does))
    for (const Operand &Each : Event.Operands)
      if (Each.isPointer() && Tables.contains(Each.Target))
        Rearranged.insert(Each.Target);
  const Operand *Out = Event.find(Role::Out);
  if (!Out || !Out->isPointer() || !isTimeline(Event.row().Of))
    return;
  Tables.insert(Out->Target);
  if (const std::optional<int64_t> Offset = Out->Number->constant())
    Starts.try_emplace({Out->Target, Event.Where.At}, *Offset);
}

void HandleTables::before(const ir::Instruction &I, Paths &P) {
  if (I.Op != ir::Opcode::Store ||
      !isTimeline(api::handleFamilyOf(M, I.OfType)))
    return;
  for (const State &S : P)
    if (const Value &Address = E.operand(S, I, 0); Address.isPointer())
      Rearranged.insert(Address.Target);
}

/// The creation whose later rounds have filled the place, or null.
const Call *HandleTables::loopThatFills(const Value &Address,
                                        const Value &Element) const {
  const Call *Later = nullptr;
  for (const Id<Object> Each : Store.allocationsIn(Element.Target)) {
    const Call *Origin = Places[Each].Origin;
    const Operand *Out = Origin ? Origin->find(Role::Out) : nullptr;
    if (!Out || Out->Target != Address.Target ||
        Origin->Where.At != Places[Element.Target].Origin->Where.At)
      return nullptr;
    if (Out->Number->Varies && (!Later || Origin->Time > Later->Time))
      Later = Origin;
  }
  return Later;
}

void HandleTables::after(const ir::Instruction &I, State &S, Value &Result) {
  if (I.Op != ir::Opcode::Load || !Result.isPointer() ||
      !isTimeline(Places[Result.Target].Of))
    return;
  const Value &Address = E.operand(S, I, 0);
  if (!Address.isPointer() || !Tables.contains(Address.Target))
    return;
  if (Objects[Result.Target].Is != Object::Kind::Summary)
    Rearranged.insert(Address.Target);
  if (!Address.Number->constant())
    LastAnyElement = Store.now();
  if (!Address.Number->constant() || Rearranged.contains(Address.Target))
    return;
  const Call *Creation = loopThatFills(Address, Result);
  const int64_t Offset = *Address.Number->constant();
  // The loop may have left the first element as the default stream.
  if (!Creation ||
      Offset <
          Starts.lookup_or({Address.Target, Creation->Where.At}, INT64_MAX))
    return;
  Id<Object> &Own = Elements[{Creation, Offset}];
  if (!Own) {
    Placement Like = Places[Creation->Allocated];
    Like.IsOneOfMany = true;
    Own = Places.add({Object::Kind::Allocation}, Like);
  }
  Result = Store.pointerTo(Own);
}

void HandleTables::onEntryEnd() {
  Starts.clear();
  Tables.clear();
  Rearranged.clear();
  Elements.clear();
}

} // namespace cudalint::models
