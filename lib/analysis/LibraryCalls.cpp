//===- LibraryCalls.cpp - Calls that have a row in the tables -------------===//

#include "analysis/DeviceWork.h"
#include "analysis/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::analysis {

using api::Effect;
using api::Role;
using api::Space;
using api::Trait;
using ir::Operator;

static bool isOut(Role Is) { return Is == Role::Out || Is == Role::OutPitch; }

Call Interpreter::bindOperands(const ir::Instruction &I,
                               const api::BoundFunction &Api, State &S) {
  Call Own{{Current, &I}, &Api};
  for (const api::Binding &Bound : Api.Bindings) {
    const ir::Argument &Given = M[I.Site].Arguments[Bound.Position];
    Value V = operand(S, I, Bound.Position);
    if (Bound.Member) {
      V = Store.advance(V, int64_t(Bound.Offset));
      V.Pointee = Bound.OfType;
      if (!isOut(Bound.Is))
        V = Store.load(S, V, Bound.OfType);
    } else if (api::isBuffer(Bound.Is) && Given.Passed == ir::Passing::Copy) {
      V = api::wrapsPointer(M[M[Given.OfType].Element])
              ? Store.loadPointer(S, V)
              : Value();
    } else if (const Id<ir::Type> Pointee = M.pointee(Bound.OfType);
               Pointee &&
               (!isOut(Bound.Is) || M.pointee(Pointee) || !V.Pointee)) {
      V.Pointee = Pointee;
    }
    Operand &Added = Own.Operands.emplace_back(
        Operand{Store.snapshot(S, V), &Bound, Given.Written});
    const bool IsPointerVariable =
        Bound.Is == Role::Symbol || Bound.Is == Role::Deleter
            ? Given.Passed == ir::Passing::Reference
            : api::isBuffer(Bound.Is) && V.Origin;
    if (Bound.Is == Role::Self &&
        (Api.Row->Does == Effect::Release || Api.Row->Does == Effect::Destroy))
      Added.Held = Store.snapshot(S, Store.loadPointer(S, V));
    else if (IsPointerVariable &&
             M.is(Bound.Is == Role::Symbol ? M.pointee(Given.OfType)
                                           : V.Pointee,
                  ir::Type::Kind::Pointer))
      Added.Held = Store.snapshot(S, Store.loadPointer(S, V));
  }
  return Own;
}

/// The positions, after the format, of the arguments that `%s` prints.
static llvm::SmallVector<unsigned> printedStrings(llvm::StringRef Format) {
  llvm::SmallVector<unsigned> Positions;
  unsigned Next = 0;
  while (!(Format = Format.substr(Format.find('%')).substr(1)).empty()) {
    const llvm::StringRef Flags =
        Format.take_front(Format.find_first_not_of("-+ #'0123456789.*hlLqjzt"));
    Format = Format.drop_front(Flags.size());
    if (Format.starts_with("$"))
      return {};
    Next += Flags.count('*');
    if (Format.starts_with("s"))
      Positions.push_back(Next);
    if (!Format.consume_front("%") && !Format.consume_front("m"))
      ++Next;
  }
  return Positions;
}

void Interpreter::notePrintedText(const Call &Event, Paths &P) {
  const Operand &Format = *Event.find(Role::Format);
  if (!Format.isPointer() || Objects[Format.Target].Is != Object::Kind::Text)
    return;
  const ir::Instruction &I = *Event.Where.At;
  for (const unsigned After :
       printedStrings(M.Strings[Objects[Format.Target].Text]))
    if (const unsigned Position = Format.Bound->Position + 1 + After;
        Position < M[I.Site].Arguments.size())
      noteAccess({Event.Where, M[I.Site].Arguments[Position].Written,
                  agreedOperand(P, I, Position), false, false, &Event},
                 P);
}

void Interpreter::noteAccesses(const Call &Event, Paths &P) {
  const api::Function &Row = Event.row();
  for (const Role Amount : {Role::Bytes, Role::Count, Role::Scratch})
    if (const Operand *Given = Event.find(Amount);
        Given && Given->isNull() && !Event.find(Role::Out))
      return;
  if (Row.Does == Effect::Print)
    notePrintedText(Event, P);
  if (const ir::Instruction &I = *Event.Where.At; Row.Does == Effect::Scan)
    for (const auto &[Position, Given] :
         llvm::drop_begin(llvm::enumerate(M[I.Site].Arguments),
                          Event.find(Role::Format)->Bound->Position + 1))
      noteAccess({Event.Where, Given.Written, agreedOperand(P, I, Position),
                  true, false, &Event},
                 P);

  // In cuBLAS's pointer mode 0 the host reads the scalars, and in 1 the device.
  Value Mode = Value::uninitialized();
  if (const Operand *Handle = Event.find(Role::Handle))
    for (State &S : P)
      Mode = Store.join(Mode, Store.loadInteger(S, *Handle));
  for (const Operand &Each : Event.Operands) {
    const Role Is = Each.Bound->Is;
    const ir::Argument &Given =
        M[Event.Where.At->Site].Arguments[Each.Bound->Position];
    const bool IsCopied = Row.has(Trait::OnHost) &&
                          (Is == Role::Source || Is == Role::Destination);
    const bool IsByReference =
        Is == Role::Self
            ? Row.Does != Effect::Identity && !Row.has(Trait::Inline)
            : Is == Role::Value && Given.Passed == ir::Passing::Reference;
    const bool OnHost = IsCopied || IsByReference || isOut(Is) ||
                        Is == Role::HostReads || Is == Role::HostWrites ||
                        (Is == Role::Scalar && Mode.isNull());
    const bool OnDevice = Is == Role::DeviceReads || Is == Role::DeviceWrites ||
                          (Is == Role::Scalar && Mode.constant() == 1);
    const bool Writes = isOut(Is) || Is == Role::HostWrites ||
                        Is == Role::DeviceWrites || Is == Role::Destination ||
                        (Is == Role::Scalar && !Given.IsReadOnly);
    if (OnHost || OnDevice)
      noteAccess({Event.Where, Each.Written, Each, Writes, OnDevice, &Event},
                 P);
  }
}

/// A size that is known to be in bytes shows how large its buffers are.
void Interpreter::noteSizes(const Call &Event) {
  const ir::Instruction &I = *Event.Where.At;
  const Term *Count = Event.number(Role::Count);
  if (const Term *Each = Event.number(Role::ItemBytes); Each && Count)
    Uses.noteProduct(*Count, *Each, I.Written);
  for (const Role Is : {Role::Bytes, Role::Width}) {
    const Operand *Size = Event.find(Is);
    if (!Size || !Size->isInteger() || !Size->Number->scale())
      continue;
    const Id<ir::Syntax> Written = Size->Bound->Member && Size->Number->Written
                                       ? Size->Number->Written
                                       : Size->Written;
    const Evidence::Reach Covered{
        Size->Number->Value, Is == Role::Width,
        Uses.reason(Reason::Kind::Measures, Written, Size->Number->scale())};
    if (Event.Allocated)
      Uses.noteReach(Event.Allocated, Covered);
    for (const Operand &Buffer : Event.Operands)
      if (api::isBuffer(Buffer.Bound->Is) && Buffer.isPointer())
        Uses.noteReach(Buffer.Target, Covered);
  }
}

Id<Object> Interpreter::newAllocation(const Call &Event) {
  const api::Function &Row = Event.row();
  Object New;
  New.Is = Object::Kind::Allocation;
  New.In = Kernel ? Space::Unknown : Row.In;
  New.Of = Row.Of;
  New.Origin = &Event;
  const Id<ir::Type> Returned = Event.Where.At->OfType;
  if (const Operand *Self = Event.find(Role::Self)) {
    New.Element = elementOf(Event);
    if (Self->Pointee && M[Self->Pointee].HasCustomPolicy)
      New.In = Space::Unknown;
  } else if (const Operand *Out = Event.find(Role::Out)) {
    New.Element = M.pointee(Out->Pointee);
  } else if (Returned && M.sizeOf(M[Returned].Element) != 0) {
    New.Element = M[Returned].Element;
  }
  constexpr int64_t NonBlockingFlag = 1;
  if (const Operand *Flags =
          Row.Does == Effect::CreateHandle ? Event.find(Role::Value) : nullptr)
    New.IsNonBlocking = Flags->constant() == NonBlockingFlag;
  const Id<Object> Added = Objects.add(std::move(New));
  if (Event.find(Role::OutPitch)) {
    Term *Pitch = Make.symbol();
    Pitch->PitchOf = Added;
    Objects[Added].Pitch = Pitch;
  }
  return Added;
}

Value Interpreter::allocate(const Call &Own, const Call &Event, State &S) {
  const Object &New = Objects[Event.Allocated];
  const Term *Extent = New.Pitch ? New.Pitch : Own.number(Role::Bytes);
  if (Own.find(Role::Count))
    Extent = Own.find(Role::ItemBytes) ? Own.number(Role::ItemBytes)
             : New.Element ? Make.sizeOf(New.Element, M.sizeOf(New.Element))
                           : Make.literal(1);
  for (const Role Factor : {Role::Count, Role::Height, Role::Depth})
    if (const Operand *Given = Own.find(Factor); Given && Extent)
      Extent = Make.apply(Operator::Multiply, termOf(*Given, unsigned(Factor)),
                          Extent);

  const bool IsFresh = New.In == Space::Pageable;
  Store.create(S, Event.Allocated,
               Own.row().has(Trait::Zeroes) ? Contents::Fill::Zero
               : IsFresh                    ? Contents::Fill::Uninitialized
                                            : Contents::Fill::Unknown,
               Extent);
  Value Pointer = Store.pointerTo(Event.Allocated);
  Pointer.Pointee = New.Element;
  if (const Operand *Pitch = Own.find(Role::OutPitch))
    assign(S, *Pitch, Pitch->Pointee, Value::integer(New.Pitch), {});
  return Pointer;
}

/// Where the Symbol operand's variable is on the device, with the offset.
Value Interpreter::deviceAddress(const Call &Own) {
  const Operand &Symbol = *Own.find(Role::Symbol);
  if (!Symbol.isPointer() ||
      Objects[Symbol.Target].Is != Object::Kind::Variable ||
      Objects[Symbol.Target].In <= Space::Pageable)
    return {};
  const Operand *Offset = Own.find(Role::Offset);
  Value Address =
      Value::pointer(Store.deviceCopyOf(Objects[Symbol.Target].Name),
                     Offset ? termOf(*Offset) : Make.literal(0));
  Address.Pointee = Objects[Symbol.Target].Element;
  return Address;
}

void Interpreter::transfer(const Call &Own, State &S) {
  const auto Buffer = [&](Role Is) -> Value {
    if (const Operand *Given = Own.find(Is))
      return *Given;
    return Own.find(Role::Symbol) ? deviceAddress(Own) : Value();
  };
  const Value To = Buffer(Role::Destination);
  // One struct often describes both the host's and the device's copy of data.
  for (const auto &[Side, Other] : {std::pair(Role::Source, Role::Destination),
                                    std::pair(Role::Destination, Role::Source)})
    if (claimsDevice(Own, Side) == false && claimsDevice(Own, Other) == true &&
        Result.spaceOf(Buffer(Other)) == Space::Device)
      Store.noteHostUse(Buffer(Side));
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

/// Returns the call's result, or what it stores through its Out operand.
std::optional<Value> Interpreter::applyEffect(const Call &Own,
                                              const Call &Event, State &S) {
  switch (Own.row().Does) {
  case Effect::Allocate:
    return allocate(Own, Event, S);
  case Effect::Free:
    release(*Own.find(Role::Pointer), Event, S);
    return std::nullopt;
  case Effect::Reset:
    resetDevice(Event, S);
    return std::nullopt;
  case Effect::SetDevice:
    S.Device = Own.find(Role::Value)->isNull()
                   ? nullptr
                   : termOf(*Own.find(Role::Value))->Value;
    return std::nullopt;
  case Effect::Register:
    Store.markRegistered(S, *Own.find(Role::Destination));
    return std::nullopt;
  case Effect::Copy:
  case Effect::Set:
    transfer(Own, S);
    return Own.row().has(Trait::OnHost)
               ? std::optional<Value>(*Own.find(Role::Destination))
               : std::nullopt;
  case Effect::SymbolAddress: {
    const Value Address = deviceAddress(Own);
    if (Address.isPointer() && Objects[Address.Target].In == Space::Device &&
        !Objects[Address.Target].Origin)
      Objects[Address.Target].Origin = &Event;
    return Address;
  }
  case Effect::SymbolSize: {
    const Term *Size = Store.snapshot(S, deviceAddress(Own)).Extent;
    return Size ? Value::integer(Size) : Value();
  }
  case Effect::RunOnDevice:
    if (Own.row().has(Trait::Replays))
      reviveGraphMemory(S);
    Store.forgetDeviceVisible(S);
    return std::nullopt;
  case Effect::TextLength: {
    const Operand &Text = *Own.find(Role::HostReads);
    Value Length = Store.unknownInteger();
    if (Text.Extent) {
      Term *Bounded = Make.symbol();
      Bounded->Value = Bounded->Form = Length.Number->Value;
      Bounded->Limit = Text.Extent;
      Length.Number = Bounded;
    }
    return Value::integer(
        Make.length(Length.Number, Text.Pointee, Own.Where.At->Written));
  }
  case Effect::CreateHandle:
  case Effect::SetHandle: {
    const Operand *Existing = Own.find(Role::Handle);
    const Value Handle =
        Existing ? Value(*Existing) : Store.pointerTo(Event.Allocated);
    const Operand *Setting = Own.find(Role::Value);
    Store.store(S, Handle, Memory::PointerSize,
                Setting ? Value(*Setting) : Value::integer(Make.literal(0)));
    return Existing ? std::nullopt : std::optional(Handle);
  }
  default:
    return Own.row().Does >= Effect::Resize ? applyContainer(Own, Event, S)
                                            : applyHelper(Own, S);
  }
}

void Interpreter::callLibrary(const ir::Instruction &I,
                              const api::BoundFunction &Api, Paths &P) {
  const api::Function &Row = *Api.Row;
  llvm::SmallVector<Call, 1> OnEachPath;
  for (State &S : P)
    OnEachPath.push_back(bindOperands(I, Api, S));
  Call &Event = Result.Seen.Calls.emplace_back(OnEachPath.front());
  Event.IsGuessed = isGuessing(P);
  for (const Call &Other : llvm::drop_begin(OnEachPath)) {
    for (auto [Agreed, Own] : llvm::zip_equal(Event.Operands, Other.Operands)) {
      static_cast<Snapshot &>(Agreed) = Store.join(Agreed, Own);
      Agreed.Held = Store.join(Agreed.Held, Own.Held);
    }
  }
  if (llvm::is_contained(
          {Effect::Allocate, Effect::Resize, Effect::CreateHandle}, Row.Does))
    Event.Allocated = newAllocation(Event);
  if (Row.Does == Effect::Wrap && Row.has(Trait::Owns))
    Event.Deletes = deleterOf(Event);
  noteAccesses(Event, P);
  noteSizes(Event);
  if (const Term *Bytes = Event.number(Role::Bytes);
      Row.Does == Effect::Copy && Bytes && Bytes->scale()) {
    const Term *Count =
        Make.apply(Operator::Divide, Bytes,
                   Make.literal(int64_t(M.sizeOf(Bytes->scale()))));
    const Term &IsOne =
        *Make.apply(Operator::LessOrEqual, Count, Make.literal(1));
    Event.MovesAtMostOne = llvm::any_of(
        P, [&](const State &S) { return S.Known.decide(IsOne, Make) == true; });
  }
  const Work *Started = workOf(Event);

  for (auto [S, Own] : llvm::zip_equal(P, OnEachPath)) {
    if (Row.has(Trait::Opaque))
      forgetWhatCalleeReaches(I, S);
    for (const Operand &Each : Own.Operands)
      if (Each.Bound->Is == Role::HostWrites ||
          (Each.Bound->Is == Role::Scalar &&
           !M[I.Site].Arguments[Each.Bound->Position].IsReadOnly))
        Store.forget(S, Each);
    synchronize(Own, S);
    if (Started)
      enqueue(S, *Started, isCertainlyAsync(Event));

    std::optional<Value> Outcome = applyEffect(Own, Event, S);
    if (const Operand *Out = Own.find(Role::Out))
      Store.store(S, *Out, Memory::PointerSize,
                  std::exchange(Outcome, std::nullopt).value_or(Value()));
    if (Row.has(Trait::ReturnsInterior)) {
      Outcome = *llvm::find_if(Own.Operands, [](const Operand &O) {
        return api::isBuffer(O.Bound->Is);
      });
      if (Outcome->isPointer())
        Outcome->Number = termOf({});
    }
    if (Row.has(Trait::Cuda))
      Outcome = Value::integer(Make.literal(0));
    if (!Outcome)
      Outcome = unknownResult(I, S);
    else if (M[I.Site].HasResultSlot && Row.Does != Effect::Construct)
      Store.store(S, operand(S, I, M[I.Site].Arguments.size()),
                  Memory::PointerSize, *Outcome);
    S.Registers.push_back(*Outcome);
  }
}

} // namespace cudalint::analysis
