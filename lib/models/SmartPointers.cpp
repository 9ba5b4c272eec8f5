//===- SmartPointers.cpp - Objects that wrap a pointer --------------------===//

#include "models/SmartPointers.h"
#include "models/LibraryCalls.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::models {

using api::Effect;
using api::Family;
using api::Role;
using api::Trait;

SmartPointers::SmartPointers(World &W, Spaces &Places, Heap &Buffers)
    : CudaModel(W), Places(Places), Buffers(Buffers),
      DefinesOperatorDelete(
          llvm::any_of(M.Functions, [](const ir::Function &F) {
            return !F.IsLibrary &&
                   llvm::StringRef(F.Name).contains("operator delete");
          })) {}

Family SmartPointers::deleterOf(const Call &Event) const {
  const Id<ir::Type> Class = Event.find(Role::Self)->Pointee;
  const Operand *Given = Event.find(Role::Deleter);
  if (Given && (Given->Callee || Given->Held.Callee))
    return W.Library.familyFreedBy(Given->Callee ? Given->Callee
                                                 : Given->Held.Callee);
  if (!Class)
    return Family::None;
  if (const Id<ir::Type> Deleter = Given ? Given->Pointee : M[Class].Policy)
    return W.Library.familyFreedBy(M[Deleter].CallOperator);
  if (Given)
    return Family::None;
  // The default deleter calls the class's own operator delete, if it has one.
  const Id<ir::Type> Element = M[Class].Element;
  if (DefinesOperatorDelete &&
      M.is(M.innermostElement(Element), ir::Type::Kind::Record))
    return Family::None;
  return M.is(Element, ir::Type::Kind::Array) ? Family::NewArray : Family::New;
}

void SmartPointers::describeCall(Call &Event, const Paths &) {
  if (Event.row().Does == Effect::Wrap && Event.row().has(Trait::Owns))
    Event.Deletes = deleterOf(Event);
}

/// Frees the CUDA memory, if any, that the Self operand owns.
void SmartPointers::releaseOwned(const Call &Own, const Call &Event, State &S) {
  const Operand &Self = *Own.find(Role::Self);
  const Value Storage = Store.loadPointer(S, Self);
  // Another smart pointer may be the owner, and this one a mere view.
  if (!Places.isCudaMemory(Storage) || !Places[Storage.Target].IsOwned)
    return;
  const Id<ir::Type> Deleter =
      Self.Pointee ? M[Self.Pointee].Policy : Id<ir::Type>();
  if (!Deleter || !M[Deleter].CallOperator ||
      deleterOf(Event) == Places[Storage.Target].Of)
    Buffers.release(S, Storage, Event);
}

void SmartPointers::wrap(const Call &Own, const Call &Event, State &S) {
  const Value Null = Value::integer(Make.literal(0));
  const Operand *Given = Own.Operands.size() > 1 ? &Own.Operands[1] : nullptr;
  const Value Held = Given ? heldBy(E, Own, *Given, S) : Null;
  if (Held.isPointer() && Event.Deletes != Family::None)
    Places.edit(Held.Target).IsOwned = Event.Deletes == Places[Held.Target].Of;
  // A unique_ptr can only be moved from.
  if (const Id<ir::Type> From =
          Given ? M.pointee(Given->Bound->OfType) : Id<ir::Type>();
      From && Given->Bound->Is == Role::Value &&
      M[From].ClassName == "std::unique_ptr")
    Store.store(S, *Given, Memory::PointerSize, Null);
  if (Own.row().has(Trait::Replaces))
    releaseOwned(Own, Event, S);
  Store.store(S, *Own.find(Role::Self), Memory::PointerSize, Held);
}

std::optional<Value> SmartPointers::applyCall(const Call &Own,
                                              const Call &Event, State &S) {
  switch (Own.row().Does) {
  case Effect::Wrap:
    wrap(Own, Event, S);
    return *Own.find(Role::Self);
  case Effect::Destroy:
    if (Own.row().has(Trait::Owns))
      releaseOwned(Own, Event, S);
    return std::nullopt;
  case Effect::Release: {
    const Operand &Self = *Own.find(Role::Self);
    Store.store(S, Self, Memory::PointerSize, Value::integer(Make.literal(0)));
    return Self.Held;
  }
  default:
    return std::nullopt;
  }
}

} // namespace cudalint::models
