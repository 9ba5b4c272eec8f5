//===- Transfers.cpp - Copies, memsets and symbols ------------------------===//

#include "models/Transfers.h"

namespace cudalint::models {

using api::Effect;
using api::Role;
using api::Space;

/// Where the Symbol operand's variable is on the device, with the offset.
Value Transfers::deviceAddress(const Call &Own) {
  const Operand &Symbol = *Own.find(Role::Symbol);
  if (!Places.isCudaMemory(Symbol) ||
      Objects[Symbol.Target].Is != Object::Kind::Variable)
    return {};
  const Operand *Offset = Own.find(Role::Offset);
  Value Address =
      Value::pointer(Places.deviceCopyOf(Objects[Symbol.Target].Name),
                     Offset ? E.termOf(*Offset) : Make.literal(0));
  Address.Pointee = Objects[Symbol.Target].Element;
  return Address;
}

void Transfers::transfer(const Call &Own, State &S) {
  const auto Buffer = [&](Role Is) -> Value {
    if (const Operand *Given = Own.find(Is))
      return *Given;
    return Own.find(Role::Symbol) ? deviceAddress(Own) : Value();
  };
  const Value To = Buffer(Role::Destination);
  // One struct often describes both the host's and the device's copy of data.
  for (const Role Side : {Role::Source, Role::Destination})
    if (claimsDevice(Own, Side) == false &&
        claimsDevice(Own, opposite(Side)) == true &&
        Places.spaceOf(Buffer(opposite(Side))) == Space::Device)
      Places.noteHostUse(Buffer(Side));
  const Term *Bytes = Own.number(Role::Bytes);
  const int64_t Size = Bytes ? Bytes->constant().value_or(-1) : -1;
  const Operand *Fill = Own.find(Role::Value);
  if (Size < 0)
    Store.forget(S, To);
  else if (Size > 0 && Own.row().Does == Effect::Copy)
    Store.copy(S, To, Buffer(Role::Source), Size);
  else if (Size > 0)
    Store.store(S, To, Size,
                !Fill || Fill->isNull() ? Value::integer(Make.literal(0))
                                        : Value());
}

void Transfers::onCall(const Call &Event, Paths &) {
  if (Event.row().has(api::Trait::Cuda))
    for (const Operand &Each : Event.Operands)
      if (Places.isCudaMemory(Each) && Each.Number->Varies)
        LastSlice = Store.now();
}

/// A kernel may be given the offset apart from the buffer.
void Transfers::onLaunch(const Launch &Event, Paths &) {
  for (const Snapshot &Each : Event.Arguments)
    if (Each.Number && Each.Number->Varies)
      LastSlice = Store.now();
}

std::optional<Value> Transfers::applyCall(const Call &Own, const Call &Event,
                                          State &S) {
  switch (Own.row().Does) {
  case Effect::Copy:
  case Effect::Set:
    transfer(Own, S);
    if (Own.row().has(api::Trait::OnHost))
      return *Own.find(Role::Destination);
    return std::nullopt;
  case Effect::SymbolAddress: {
    const Value Address = deviceAddress(Own);
    if (Places.spaceOf(Address) == Space::Device &&
        !Places[Address.Target].Origin)
      Places.edit(Address.Target).Origin = &Event;
    return Address;
  }
  case Effect::SymbolSize: {
    const Term *Size = Buffers.snapshot(S, deviceAddress(Own)).Extent;
    return Size ? Value::integer(Size) : Value();
  }
  default:
    return std::nullopt;
  }
}

} // namespace cudalint::models
