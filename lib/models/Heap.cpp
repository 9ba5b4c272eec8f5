//===- Heap.cpp - When memory is allocated and freed ----------------------===//

#include "models/Heap.h"
#include "engine/Evaluate.h"
#include "models/Streams.h"
#include "symbolic/Witness.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::models {

using api::Effect;
using api::Family;
using api::Role;
using api::Space;
using api::Trait;

namespace {
/// What a path knows of an object.
struct Lifetime {
  const Call *Freed = nullptr;
  /// The branches that the path had taken by then.
  const symbolic::Path *FreedAfter = nullptr;
  /// The device that was current when it was allocated.
  const Polynomial *Device = nullptr;
  bool IsRegistered = false;
};

/// The argument of a path's last cudaSetDevice; null for the first device.
struct CurrentDevice {
  const Polynomial *Number = nullptr;
};
} // namespace

static const Lifetime &lifetimeOf(const Contents *C) {
  static constexpr Lifetime Unknown;
  return C ? C->Modelled.get<Lifetime>() : Unknown;
}

const Polynomial *currentDevice(const State &S) {
  return S.Modelled.get<CurrentDevice>().Number;
}

Id<Object> Heap::addAllocation(const Call &Event, Id<ir::Type> Element) {
  Object Row;
  Row.Is = Object::Kind::Allocation;
  Row.Element = Element;
  Placement Where;
  Where.In = isInKernel(Event.Where) || isHandle(Event.row().Of)
                 ? Space::Unknown
                 : Event.row().In;
  Where.Of = Event.row().Of;
  Where.Origin = &Event;
  const Id<Object> Added = Places.add(std::move(Row), Where);
  if (Event.find(Role::OutPitch)) {
    Term *Pitch = Make.symbol();
    Pitch->PitchOf = Added;
    Make.keep(Pitch);
    Places.edit(Added).Pitch = Pitch;
  }
  return Added;
}

static Space spaceOfPool(const Call *Creation) {
  constexpr int64_t DeviceLocation = 1;
  const Term *Location = Creation ? Creation->number(Role::Value) : nullptr;
  return Creation && (Creation->row().In == Space::Device ||
                      (Location && Location->constant() == DeviceLocation))
             ? Space::Device
             : Space::Unknown;
}

void Heap::describeCall(Call &Event, const Paths &) {
  if (Event.row().Does != Effect::Allocate)
    return;
  Id<ir::Type> Element;
  if (const Operand *Out = Event.find(Role::Out))
    Element = M.pointee(Out->Pointee);
  else if (const Id<ir::Type> Returned = Event.Where.At->OfType;
           Returned && M.sizeOf(M[Returned].Element) != 0)
    Element = M[Returned].Element;
  Event.Allocated = addAllocation(Event, Element);
  if (const Operand *Pool = Event.find(Role::Value))
    Places.edit(Event.Allocated).In =
        spaceOfPool(Pool->isPointer() ? Places[Pool->Target].Origin : nullptr);
}

void Heap::create(State &S, Id<Object> Target, Contents::Fill Rest,
                  const Term *Extent) {
  Store.create(S, Target, Rest, Extent);
  if (const Polynomial *Device = S.Modelled.get<CurrentDevice>().Number)
    Store.edit(S, Target).Modelled.edit<Lifetime>().Device = Device;
}

Value Heap::allocate(const Call &Own, Id<Object> New, State &S) {
  const Id<ir::Type> Element = Objects[New].Element;
  const Term *Pitch = Places[New].Pitch;
  const Term *Extent = Pitch ? Pitch : Own.number(Role::Bytes);
  if (Own.find(Role::Count))
    Extent = Own.find(Role::ItemBytes) ? Own.number(Role::ItemBytes)
             : Element                 ? Make.sizeOf(Element, M.sizeOf(Element))
                                       : Make.literal(1);
  for (const Role Factor : {Role::Count, Role::Height, Role::Depth})
    if (const Operand *Given = Own.find(Factor); Given && Extent)
      Extent = Make.apply(ir::Operator::Multiply,
                          E.termOf(*Given, unsigned(Factor)), Extent);

  create(S, New,
         Own.row().has(Trait::Zeroes) ? Contents::Fill::Zero
         : Places[New].In == Space::Pageable && !Own.row().has(Trait::Opaque)
             ? Contents::Fill::Uninitialized
             : Contents::Fill::Unknown,
         Extent);
  // It may come with contents, as from `realloc`.
  if (Own.row().has(Trait::Opaque))
    Store.touch(S, Store.pointerTo(New));
  if (const Operand *Place = Own.find(Role::OutPitch))
    assign(E, S, *Place, Place->Pointee, Value::integer(Pitch), {});
  Value Pointer = Store.pointerTo(New);
  Pointer.Pointee = Element;
  return Pointer;
}

void Heap::release(State &S, const Value &Pointer, const Call &By) {
  if (!Pointer.isPointer())
    return;
  Object &Target = Objects[Pointer.Target];
  Target.IsKept = true;
  const api::Function &Row = By.row();
  const Family Of = Places[Pointer.Target].Of;
  const bool Succeeds =
      (Row.Of == Family::None || Of == Family::None || Row.Of == Of) &&
      Pointer.Number->constant() == 0;
  // An unknown pointer that CUDA frees was CUDA's.
  const bool IsOneObject =
      Target.Is == Object::Kind::Allocation ||
      (Target.Is == Object::Kind::Opaque && Row.has(Trait::Cuda));
  const bool IsOnlyRecorded = mayBeCapturing(S) && Row.has(Trait::Async);
  if (Succeeds && IsOneObject && !IsOnlyRecorded &&
      !lifetimeOf(Store.find(S, Pointer.Target)).Freed) {
    Lifetime &Life = Store.edit(S, Pointer.Target).Modelled.edit<Lifetime>();
    Life.Freed = &By;
    Life.FreedAfter = S.Taken;
  }
}

static bool isStreamOrdered(const Placement &Block) {
  return Block.Origin && Block.Origin->row().has(Trait::Async);
}

void Heap::resetDevice(const Call &Event, State &S) {
  llvm::SmallVector<Id<Object>> Lost;
  for (const auto &[Target, C] : S.Objects)
    if (const Lifetime &Life = lifetimeOf(C.get());
        Objects[Target].Is == Object::Kind::Allocation &&
        api::isCudaMemory(Places[Target].In) && !Life.Freed &&
        !isStreamOrdered(Places[Target]) &&
        Life.Device == S.Modelled.get<CurrentDevice>().Number)
      Lost.push_back(Target);
  for (const Id<Object> Each : Lost)
    Store.edit(S, Each).Modelled.edit<Lifetime>().Freed = &Event;
}

/// A graph's allocation nodes yield the same addresses at each launch.
void Heap::reviveGraphMemory(State &S) {
  llvm::SmallVector<Id<Object>> Revived;
  for (const auto &[Target, C] : S.Objects)
    if (const Call *Origin = Places[Target].Origin;
        lifetimeOf(C.get()).Freed &&
        (!Origin || Origin->row().has(Trait::Async)))
      Revived.push_back(Target);
  for (const Id<Object> Each : Revived)
    Store.edit(S, Each).Modelled.edit<Lifetime>().Freed = nullptr;
}

void Heap::markRegistered(State &S, const Value &Pointer) {
  if (!Pointer.isPointer())
    return;
  for (const Id<Object> Each : llvm::concat<const Id<Object>>(
           llvm::ArrayRef(Pointer.Target), Objects[Pointer.Target].Members))
    if (!lifetimeOf(Store.find(S, Each)).IsRegistered)
      Store.edit(S, Each).Modelled.edit<Lifetime>().IsRegistered = true;
}

void Heap::forgetDeviceVisible(State &S, bool NeedsAddress) {
  Store.forgetIf(S, [&](Id<Object> Target, const Contents &C) {
    const bool IsUnknownToIt = NeedsAddress && !Objects[Target].IsKept &&
                               Objects[Target].Is == Object::Kind::Allocation;
    return !IsUnknownToIt && (api::isCudaMemory(Places[Target].In) ||
                              lifetimeOf(&C).IsRegistered);
  });
}

std::optional<Value> Heap::applyCall(const Call &Own, const Call &Event,
                                     State &S) {
  switch (Own.row().Does) {
  case Effect::Allocate:
    return allocate(Own, Event.Allocated, S);
  case Effect::Free:
    release(S, *Own.find(Role::Pointer), Event);
    break;
  case Effect::Reset:
    resetDevice(Event, S);
    break;
  case Effect::SetDevice: {
    // A context of the program's own is like a device of unknown number.
    const Operand *Given = Own.find(Role::Value);
    const Value Device = Given ? Value(*Given) : Value();
    S.Modelled.edit<CurrentDevice>().Number =
        Device.isNull() ? nullptr : E.termOf(Device, /*Ordinal=*/1)->Value;
    break;
  }
  case Effect::Register:
    markRegistered(S, *Own.find(Role::Destination));
    break;
  case Effect::Identity:
    // Only mapped memory has a device pointer.
    if (Own.find(Role::Out))
      markRegistered(S, Own.Operands.back());
    break;
  case Effect::RunOnDevice:
    if (Own.row().has(Trait::Replays))
      reviveGraphMemory(S);
    if (!Own.isQuery())
      forgetDeviceVisible(S, /*NeedsAddress=*/Own.row().has(Trait::Opaque) &&
                                 !Own.row().has(Trait::Replays));
    break;
  default:
    break;
  }
  return std::nullopt;
}

/// A helper that pins memory takes it as `void *`, or is a template.
void Heap::onUnseenCode(const ir::Instruction &I, State &S, bool) {
  const ir::CallSite &Site = M[I.Site];
  const ir::Function *Callee = Site.Callee ? &M[Site.Callee] : nullptr;
  if (Callee && Callee->IsLibrary && !Site.IsVirtual)
    return;
  // One that selects a device takes just its number.
  if (Site.Arguments.size() == 1 &&
      M.is(Site.Arguments[0].OfType, ir::Type::Kind::Integer))
    S.Modelled.edit<CurrentDevice>().Number =
        Store.unknownInteger(1).Number->Value;
  for (const auto &[Position, Given] : llvm::enumerate(Site.Arguments))
    if (!M.pointee(Given.OfType) || !Callee || Callee->hasBody() ||
        Callee->IsInline)
      markRegistered(S, E.operand(S, I, Position));
}

void Heap::onBranch(State &, const Term &Condition, uint32_t) {
  if (Condition.Varies &&
      E.Current->Function->RunsOn == ir::Function::Side::Host)
    RoundTests.insert(&Condition);
}

bool Heap::picksRounds(const State &S, const symbolic::Path *Start) const {
  return !RoundTests.empty() &&
         llvm::any_of(branchesSince(commonStart(Start, S.Taken), S.Taken),
                      [&](const symbolic::Path *Step) {
                        return RoundTests.contains(Step->Condition);
                      });
}

Snapshot Heap::snapshot(const State &S, const Value &Pointer) const {
  Snapshot Result{Pointer};
  if (!Pointer.isPointer())
    return Result;
  const Contents *C = Store.find(S, Pointer.Target);
  const ir::Variable *V = Store.variableOf(Pointer.Target);
  if (V && M.sizeOf(V->OfType) != 0)
    Result.Extent = Make.sizeOf(V->OfType, M.sizeOf(V->OfType));
  else if (C)
    Result.Extent = C->Extent;
  Result.IsUntouched = C ? C->IsUntouched : V != nullptr;
  if (const Lifetime &Life = lifetimeOf(C);
      Life.Freed &&
      (Life.Freed->Time < E.LoopStart || !picksRounds(S, Life.FreedAfter)))
    Result.Freed = Life.Freed;
  Result.IsRegistered =
      lifetimeOf(C).IsRegistered ||
      llvm::any_of(Objects[Pointer.Target].Members, [&](Id<Object> Member) {
        return lifetimeOf(Store.find(S, Member)).IsRegistered;
      });
  return Result;
}

Snapshot Heap::join(const Snapshot &A, const Snapshot &B) const {
  Snapshot Result{Store.join(A, B)};
  if (!Result.isPointer())
    return Result;
  const Snapshot &First = A.isPointer() ? A : B;
  const Snapshot &Second = B.isPointer() ? B : A;
  if (First.Extent && Second.Extent &&
      First.Extent->Value == Second.Extent->Value)
    Result.Extent = First.Extent;
  if (A.Freed && B.Freed)
    Result.Freed = A.Freed;
  Result.IsRegistered = A.IsRegistered || B.IsRegistered;
  Result.IsUntouched = A.IsUntouched && B.IsUntouched;
  return Result;
}

Snapshot Heap::agreedOperand(const Paths &P, const ir::Instruction &I,
                             unsigned Position) const {
  Snapshot Agreed = snapshot(P.front(), E.operand(P.front(), I, Position));
  for (const State &S : llvm::drop_begin(P))
    Agreed = join(Agreed, snapshot(S, E.operand(S, I, Position)));
  return Agreed;
}

bool Heap::keepsApart(Id<Object> Target, const Contents &Own,
                      const Contents *Other) {
  return lifetimeOf(&Own).Freed && !lifetimeOf(Other).Freed &&
         api::isCudaMemory(Places[Target].In);
}

void Heap::joinPaths(Facts &Into, const Facts &From) {
  if (Into.get<CurrentDevice>().Number != From.get<CurrentDevice>().Number)
    Into.edit<CurrentDevice>().Number = Make.symbol()->Value;
}

bool Heap::joinObjects(Facts &Into, const Facts &From) {
  if (Into.shares<Lifetime>(From))
    return false;
  Lifetime &Own = Into.edit<Lifetime>();
  const Lifetime &Other = From.get<Lifetime>();
  Own.IsRegistered |= Other.IsRegistered;
  return !Other.Freed && std::exchange(Own.Freed, nullptr) != nullptr;
}

} // namespace cudalint::models
