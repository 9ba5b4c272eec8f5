//===- Handles.cpp - Streams, events, arrays and the like -----------------===//

#include "models/Handles.h"
#include "models/Guesses.h"

namespace cudalint::models {

using api::Effect;
using api::Family;
using api::Role;
using Kind = HandleMisuse::Kind;

namespace {
/// What a path knows of a handle.
struct Validity {
  /// The call that destroyed it, or the reset.
  const Call *Ended = nullptr;
  const Polynomial *Device = nullptr;
  /// For a texture or a surface, its array or its buffer.
  Id<Object> Backing;
};
} // namespace

static const Validity &validityOf(const Contents *C) {
  static constexpr Validity Unknown;
  return C ? C->Modelled.get<Validity>() : Unknown;
}

std::optional<int64_t> settingOf(engine::Machine &E, const Value &Handle,
                                 const State &S) {
  const Contents *C =
      Handle.isPointer() ? E.Store.find(S, Handle.Target) : nullptr;
  return C ? E.Store.peek(*C, Handle.Number->Value, Memory::PointerSize)
                 .value_or(Value())
                 .constant()
           : std::nullopt;
}

void Handles::describeCall(Call &Event, const Paths &P) {
  // In mode 0 the host uses the scalars, and in mode 1 the device.
  if (const Operand *Handle = Event.find(Role::Handle))
    for (const int64_t Mode : {0, 1})
      if (llvm::all_of(P, [&](const State &S) {
            return settingOf(E, *Handle, S) == Mode;
          }))
        Event.HasDeviceScalars = Mode == 1;
  if (Event.row().Does == Effect::CreateHandle)
    Event.Allocated = Buffers.addAllocation(Event, /*Element=*/{});
}

/// The one allocation that a resource's description names.
Id<Object> Handles::backingOf(const Call &Own, const State &S) const {
  const Value &Description = E.operand(S, *Own.Where.At, 1);
  const Contents *C =
      Description.isPointer() ? Store.find(S, Description.Target) : nullptr;
  llvm::SmallVector<Id<Object>, 1> Named;
  if (C)
    for (const engine::Cell &Each : C->Cells)
      if (Each.Held.isPointer())
        Named.push_back(Each.Held.Target);
  return Named.size() == 1 &&
                 Objects[Named.front()].Is == Object::Kind::Allocation
             ? Named.front()
             : Id<Object>();
}

Value Handles::create(const Call &Own, const Call &Event, State &S) {
  const Family Of = Own.row().Of;
  Store.edit(S, Event.Allocated).Modelled.edit<Validity>() = {
      nullptr, currentDevice(S),
      Of == Family::Texture || Of == Family::Surface ? backingOf(Own, S)
                                                     : Id<Object>()};
  return Store.pointerTo(Event.Allocated);
}

void Handles::resetDevice(const Call &Event, State &S) {
  llvm::SmallVector<Id<Object>> Lost;
  // A graph is only a description, and a pool belongs to no context.
  for (const auto &[Target, C] : S.Objects)
    if (const Family Of = Places[Target].Of;
        isHandle(Of) && Of != Family::Graph && Of != Family::Pool &&
        Objects[Target].Is == Object::Kind::Allocation &&
        !validityOf(C.get()).Ended &&
        validityOf(C.get()).Device == currentDevice(S))
      Lost.push_back(Target);
  for (const Id<Object> Each : Lost)
    Store.edit(S, Each).Modelled.edit<Validity>().Ended = &Event;
}

std::optional<Value> Handles::applyCall(const Call &Own, const Call &Event,
                                        State &S) {
  const Effect Does = Own.row().Does;
  const Operand *Given = Own.find(Role::Value);
  if (Does == Effect::Reset)
    resetDevice(Event, S);
  // A loop may fill the table anew, which its single elements would not notice.
  if (Does == Effect::DestroyHandle && Given->isPointer() &&
      !Places[Given->Target].IsOneOfMany &&
      (Objects[Given->Target].Is == Object::Kind::Opaque ||
       (Objects[Given->Target].Is == Object::Kind::Allocation &&
        Places[Given->Target].Of == Own.row().Of)) &&
      !validityOf(Store.find(S, Given->Target)).Ended)
    Store.edit(S, Given->Target).Modelled.edit<Validity>().Ended = &Event;
  if (Does != Effect::CreateHandle && Does != Effect::SetHandle)
    return std::nullopt;
  const Value Handle = Does == Effect::SetHandle
                           ? Value(*Own.find(Role::Handle))
                           : create(Own, Event, S);
  Store.store(
      S, Handle, Memory::PointerSize,
      Given ? Value(*Given)
            : Value::integer(Make.literal(Own.row().In == api::Space::Device)));
  return Does == Effect::SetHandle ? std::nullopt : std::optional(Handle);
}

void Handles::record(HandleMisuse Found, const Paths &P) {
  if (Found.Written && !P.front().Failure && !isGuessing(P))
    W.Seen.HandleMisuses.push_back(Found);
}

/// Null is the default stream, and stands for "none" in many other places.
static bool refusesNull(const api::BoundFunction *Api, Family Of,
                        unsigned Position) {
  if (Api && Api->Row->Does == Effect::DestroyHandle)
    return false;
  if (Of == Family::Event)
    return Api && llvm::is_contained({Effect::RecordEvent, Effect::WaitForEvent,
                                      Effect::LinkStreams},
                                     Api->Row->Does);
  return Of == Family::Library && Position == 0 &&
         !(Api && Api->Name.ends_with("Version"));
}

void Handles::observe(const ir::Instruction &I, unsigned Position,
                      const Paths &P) {
  const Value &First = E.operand(P.front(), I, Position);
  const ir::Argument &Given = M[I.Site].Arguments[Position];
  HandleMisuse Found{Kind::Destroyed, Family::None, E.site(I), Given.Written};
  const auto AllPaths = [&](auto Holds) {
    return llvm::all_of(
        P, [&](const State &S) { return Holds(S, E.operand(S, I, Position)); });
  };

  if (First.isUninitialized() || First.isNull()) {
    const api::BoundFunction *Api =
        I.Op == ir::Opcode::Call ? W.Library.find(I.Site) : nullptr;
    Found.Is = First.isNull() ? Kind::Null : Kind::Uninitialized;
    Found.Of = Api && Api->Row->Does == Effect::DestroyHandle
                   ? Api->Row->Of
                   : api::handleFamilyOf(M, Given.OfType);
    if (Found.Of != Family::None &&
        (!First.isNull() || refusesNull(Api, Found.Of, Position)) &&
        AllPaths([&](const State &, const Value &Own) {
          return First.isNull() ? Own.isNull() : Own.isUninitialized();
        }))
      record(Found, P);
    return;
  }
  if (!First.isPointer())
    return;

  const auto EndOf = [&](const State &S, const Value &Own) -> const Call * {
    if (!Own.isPointer() || Own.MayBeNull)
      return nullptr;
    const Validity &Known = validityOf(Store.find(S, Own.Target));
    if (Known.Ended || !Known.Backing || !isInKernel(E.site(I)))
      return Known.Ended;
    const Call *Ended = validityOf(Store.find(S, Known.Backing)).Ended;
    return Ended ? Ended
                 : Buffers.snapshot(S, Store.pointerTo(Known.Backing)).Freed;
  };
  Found.Ended = EndOf(P.front(), First);
  if (!Found.Ended || !AllPaths(EndOf))
    return;
  if (!validityOf(Store.find(P.front(), First.Target)).Ended)
    Found.Is = Kind::Unbacked;
  Found.Created = Places[First.Target].Origin;
  Found.Of = (Found.Created ? Found.Created : Found.Ended)->row().Of;
  record(Found, P);
}

void Handles::observeArguments(const ir::Instruction &I, const Paths &P) {
  const ir::CallSite &Site = M[I.Site];
  if (!Site.Callee || !M[Site.Callee].IsLibrary)
    return;
  // The standard library may print a handle, or look it up.
  const llvm::StringRef Name = M[Site.Callee].Name;
  if (!Name.starts_with("cu") && !isInKernel(E.site(I)))
    return;
  for (unsigned Position = 0; Position != Site.Arguments.size(); ++Position)
    observe(I, Position, P);
}

void Handles::observeAddress(Site Where, Id<ir::Syntax> Written,
                             const Value &Pointer, const Paths &P) {
  if (Pointer.isPointer() && isArray(Places[Pointer.Target].Of))
    record({Kind::NoAddress, Family::Array, Where, Written,
            Places[Pointer.Target].Origin},
           P);
}

void Handles::onCall(const Call &Event, Paths &P) {
  observeArguments(*Event.Where.At, P);
  if (Event.row().isTransfer())
    for (const Operand &Each : Event.Operands)
      if (Each.Bound->Is == Role::Source || Each.Bound->Is == Role::Destination)
        observeAddress(Event.Where, Each.Written, Each, P);
}

void Handles::beforeUnknownCall(const ir::Instruction &I, Paths &P) {
  observeArguments(I, P);
}

void Handles::onLaunch(const Launch &Event, Paths &P) {
  observe(*Event.Where.At, ir::StreamArgument, P);
}

void Handles::onAccess(const Access &Event, const Paths &P) {
  if (Event.IsOnDevice)
    observeAddress(Event.Where, Event.Written, Event.Pointer, P);
}

bool Handles::needsExactRound(const Contents &Before, const Contents &After) {
  return !validityOf(&Before).Ended && validityOf(&After).Ended;
}

bool Handles::joinObjects(Facts &Into, const Facts &From) {
  if (!Into.get<Validity>().Ended || From.get<Validity>().Ended)
    return false;
  Into.edit<Validity>().Ended = nullptr;
  return true;
}

} // namespace cudalint::models
