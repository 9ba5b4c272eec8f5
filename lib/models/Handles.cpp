//===- Handles.cpp - Streams, events and library handles ------------------===//

#include "models/Handles.h"

namespace cudalint::models {

using api::Effect;
using api::Role;

void Handles::describeCall(Call &Event, const Paths &) {
  if (Event.row().Does == Effect::CreateHandle)
    Event.Allocated = Buffers.addAllocation(Event, /*Element=*/{});
}

std::optional<Value> Handles::applyCall(const Call &Own, const Call &Event,
                                        State &S) {
  const Effect Does = Own.row().Does;
  if (Does != Effect::CreateHandle && Does != Effect::SetHandle)
    return std::nullopt;
  const Value Handle = Does == Effect::SetHandle
                           ? Value(*Own.find(Role::Handle))
                           : Store.pointerTo(Event.Allocated);
  const Operand *Setting = Own.find(Role::Value);
  Store.store(S, Handle, Memory::PointerSize,
              Setting ? Value(*Setting) : Value::integer(Make.literal(0)));
  return Does == Effect::SetHandle ? std::nullopt : std::optional(Handle);
}

} // namespace cudalint::models
