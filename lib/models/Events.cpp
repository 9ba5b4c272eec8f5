//===- Events.cpp - What the models saw the program do --------------------===//

#include "models/Events.h"

namespace cudalint::models {

using api::Role;

std::optional<bool> claimsDevice(const Call &Event, Role Buffer) {
  const api::Function &Row = Event.row();
  if (!Row.has(api::Trait::Cuda))
    return std::nullopt;
  if (Row.Does == api::Effect::Set)
    return true;
  if (Row.Does == api::Effect::Copy && Row.In != api::Space::Unknown)
    return (Buffer == Role::Destination ? Row.In : Row.From) ==
           api::Space::Device;
  // In a cudaMemcpyKind, bit 0 is the destination and bit 1 the source.
  const Operand *Given = Event.find(Role::Kind);
  const int64_t Direction = Given ? Given->constant().value_or(-1) : -1;
  if (Direction < 0 || Direction > 3)
    return std::nullopt;
  return (Direction & (Buffer == Role::Destination ? 1 : 2)) != 0;
}

Site launchOf(Site Where) {
  // No call in a kernel is postponed, so its launch is still running.
  for (const Frame *F = Where.In; F->Caller && F->Depth != 0; F = F->Caller.In)
    if (F->Caller.At->Op == ir::Opcode::Launch)
      return F->Caller;
  return Where;
}

} // namespace cudalint::models
