//===- Lifetimes.cpp - When memory and device work end --------------------===//

#include "analysis/DeviceWork.h"
#include "analysis/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::analysis {

using api::Effect;
using api::Family;
using api::Role;
using api::Space;
using api::Trait;

void Interpreter::release(const Value &Pointer, const Call &Event, State &S) {
  if (!Pointer.isPointer())
    return;
  Object &Target = Objects[Pointer.Target];
  Target.IsKept = true;
  // The wrong deallocator, or the wrong address, frees nothing.
  const Family By = Event.row().Of;
  const bool Succeeds =
      (By == Family::None || Target.Of == Family::None || By == Target.Of) &&
      Pointer.Number->constant() == 0;
  // An unknown pointer that CUDA frees was CUDA's.
  const bool IsOneObject =
      Target.Is == Object::Kind::Allocation ||
      (Target.Is == Object::Kind::Opaque && Event.row().has(Trait::Cuda));
  const bool IsOnlyRecorded = S.MayBeCapturing && Event.row().has(Trait::Async);
  if (Succeeds && IsOneObject && !IsOnlyRecorded &&
      !Store.snapshot(S, Pointer).Freed)
    Store.edit(S, Pointer.Target).Freed = &Event;
}

void Interpreter::resetDevice(const Call &Event, State &S) {
  llvm::SmallVector<Id<Object>> Lost;
  for (const auto &[Target, C] : S.Objects)
    if (Objects[Target].Is == Object::Kind::Allocation &&
        Objects[Target].In > Space::Pageable && C->Device == S.Device &&
        !C->Freed)
      Lost.push_back(Target);
  for (const Id<Object> Each : Lost)
    Store.edit(S, Each).Freed = &Event;
}

/// A graph's allocation nodes yield the same addresses at each launch.
void Interpreter::reviveGraphMemory(State &S) {
  llvm::SmallVector<Id<Object>> Revived;
  for (const auto &[Target, C] : S.Objects)
    if (const Call *Origin = Objects[Target].Origin;
        C->Freed && (!Origin || Origin->row().has(Trait::Async)))
      Revived.push_back(Target);
  for (const Id<Object> Each : Revived)
    Store.edit(S, Each).Freed = nullptr;
}

Family Interpreter::deleterOf(const Call &Event) {
  const Id<ir::Type> Class = Event.find(Role::Self)->Pointee;
  const Operand *Given = Event.find(Role::Deleter);
  if (Given && (Given->Callee || Given->Held.Callee))
    return Result.Library.familyFreedBy(Given->Callee ? Given->Callee
                                                      : Given->Held.Callee);
  if (!Class)
    return Family::None;
  if (const Id<ir::Type> Deleter = Given ? Given->Pointee : M[Class].Policy)
    return Result.Library.familyFreedBy(M[Deleter].CallOperator);
  if (Given)
    return Family::None;
  // The default deleter calls the class's own operator delete, if it has one.
  const Id<ir::Type> Element = M[Class].Element;
  const bool MayHaveOwn =
      M.is(M.innermostElement(Element), ir::Type::Kind::Record) &&
      Result.Graph.definesOperatorDelete();
  if (MayHaveOwn)
    return Family::None;
  return M.is(Element, ir::Type::Kind::Array) ? Family::NewArray : Family::New;
}

/// Frees the CUDA memory, if any, that the Self operand owns.
void Interpreter::releaseOwned(const Call &Own, const Call &Event, State &S) {
  const Operand &Self = *Own.find(Role::Self);
  const Value Storage = Store.loadPointer(S, Self);
  if (Result.spaceOf(Storage) <= Space::Pageable)
    return;
  if (Own.row().Of != Family::Container) {
    // Another smart pointer may be the owner, and this one a mere view.
    const Id<ir::Type> Deleter =
        Self.Pointee ? M[Self.Pointee].Policy : Id<ir::Type>();
    if (!Objects[Storage.Target].IsOwned ||
        (Deleter && M[Deleter].CallOperator &&
         deleterOf(Event) != Objects[Storage.Target].Of))
      return;
  }
  release(Storage, Event, S);
}

bool Interpreter::isCertainlyAsync(const Call &Event) const {
  const api::Function &Row = Event.row();
  // A memset of host memory blocks.
  return Row.has(Trait::Async) || Row.Does == Effect::RecordEvent ||
         (Row.Does == Effect::Set &&
          Result.spaceOf(*Event.find(Role::Destination)) > Space::Pinned);
}

/// The work that the call leaves running, if any.
const Work *Interpreter::workOf(const Call &Event) {
  const api::Function &Row = Event.row();
  // A blocking copy may return early, and any copy waits for pageable memory
  // that it writes.
  const Operand *To = Event.find(Role::Destination);
  const Space Into = To ? Result.spaceOf(*To) : Space::Unknown;
  const bool IsDone = Row.Does == Effect::Copy && !Row.has(Trait::Async) &&
                      (Into == Space::Pageable || Into == Space::Pinned);
  if (Kernel || IsDone || Row.has(Trait::OnHost) || Row.has(Trait::Iterators) ||
      !llvm::is_contained(
          {Effect::Copy, Effect::Set, Effect::RunOnDevice, Effect::RecordEvent},
          Row.Does))
    return nullptr;
  Work &Started = Result.Seen.Works.emplace_back();
  Started.Where = Event.Where;
  Started.By = &Event;
  Started.RunsCode = Row.Does == Effect::RunOnDevice;
  if (const Operand *Stream = Event.find(Role::Stream)) {
    Started.Stream = *Stream;
    Started.StreamWritten = Stream->Written;
  } else if (!Started.RunsCode) {
    Started.Stream = Value::integer(Make.literal(0));
  }
  if (const Operand *Recorded = Event.find(Role::Event);
      Recorded && Recorded->isPointer() &&
      Objects[Recorded->Target].Is == Object::Kind::Allocation)
    Started.Marks = Recorded->Target;
  const Term *Bytes = Event.number(Role::Bytes);
  for (const Operand &Each : Event.Operands)
    if (api::isBuffer(Each.Bound->Is) && Each.isPointer())
      Started.Uses.push_back(
          {Each.Target,
           Each.Bound->Is == Role::Destination ||
               Each.Bound->Is == Role::DeviceWrites,
           Each.Number,
           Bytes ? Make.apply(ir::Operator::Add, Each.Number, Bytes)
                 : nullptr});
  return &Started;
}

void Interpreter::synchronize(const Call &Own, State &S) {
  const api::Function &Row = Own.row();
  const bool Blocks = Row.has(Trait::Cuda) && !Row.has(Trait::Async);
  const Operand *To = Own.find(Role::Destination);
  const Operand *From = Own.find(Role::Source);
  const auto IsPageable = [&](const Operand *Buffer) {
    return Buffer && Result.spaceOf(*Buffer) == Space::Pageable &&
           !Buffer->IsRegistered;
  };
  const auto MayBePageable = [&](const Operand *Buffer) {
    return IsPageable(Buffer) ||
           (Buffer && Result.spaceOf(*Buffer) == Space::Unknown);
  };
  const Operand *Stream = Own.find(Role::Stream);
  const Value Queue = Stream ? Value(*Stream) : Value::integer(Make.literal(0));
  switch (Row.Does) {
  case Effect::WaitForDevice:
  case Effect::Reset:
    waitForDevice(S);
    break;
  case Effect::WaitForStream:
    waitForStream(S, Queue, Objects);
    break;
  case Effect::WaitForEvent:
    waitForEvent(S, *Own.find(Role::Event), Objects);
    break;
  case Effect::Copy:
  case Effect::Set:
    if (!Row.has(Trait::Cuda))
      break;
    if (Row.Does == Effect::Copy && IsPageable(To))
      waitForStream(S, Queue, Objects);
    else if (MayBePageable(To) || MayBePageable(From) ||
             (Blocks && !isCertainlyAsync(Own)))
      waitPerhaps(S);
    break;
  case Effect::Free:
  case Effect::Destroy:
    if (Blocks || Row.In == Space::Device || Row.has(Trait::Owns))
      waitPerhaps(S);
    break;
  case Effect::Capture:
    S.MayBeCapturing = true;
    break;
  case Effect::LinkStreams:
    linkStreams(S);
    break;
  case Effect::WaitForSome:
    waitPerhaps(S);
    break;
  default:
    if (Row.has(Trait::Replaces) ||
        (Row.In == Space::Device && Row.Of == Family::Container))
      waitPerhaps(S);
  }
}

} // namespace cudalint::analysis
