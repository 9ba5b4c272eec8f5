//===- Tensors.cpp - PyTorch's tensors ------------------------------------===//

#include "models/Tensors.h"
#include "engine/Calls.h"

namespace cudalint::models {

using api::Effect;
using api::Space;
using ir::Operator;

namespace {
/// What has been asked about a tensor so far.
struct Shape {
  const Term *Length = nullptr;
  llvm::SmallVector<std::pair<int64_t, const Term *>, 2> Dimensions;
};
} // namespace

Value returnedTensor(engine::Machine &E, State &S) {
  const Id<ir::Variable> Result = E.Current->Function->Result;
  if (E.Current->Caller || S.Failure || !Result ||
      !isTensor(E.M, E.M.pointee(E.M[Result].OfType)))
    return {};
  return E.Store.loadPointer(S,
                             E.Store.loadPointer(S, E.Store.addressOf(Result)));
}

/// Gives the tensor that \p I is called on an object of its own, in the space
/// \p In.
Value Tensors::adopt(const ir::Instruction &I, Space In, State &S) {
  const Value Self = E.operand(S, I, 0), Old = Store.loadPointer(S, Self);
  Object Row{Object::Kind::Allocation};
  Row.Name = Self.slot();
  Placement Where{In, api::Family::Container};
  const Value New = Store.pointerTo(Places.add(std::move(Row), Where));
  const Contents *Known = Old.isPointer() ? Store.find(S, Old.Target) : nullptr;
  const Shape Asked = Known ? Known->Modelled.get<Shape>() : Shape();
  Store.edit(S, New.Target).Modelled.edit<Shape>() = Asked;
  Value Place = Self;
  Place.Origin = nullptr;
  Store.store(S, Place, Memory::PointerSize, New);
  return New;
}

Value Tensors::elementsOf(const ir::Instruction &I, State &S) {
  const Value Held = Store.loadPointer(S, E.operand(S, I, 0));
  return Held.isPointer() && Objects[Held.Target].Is != Object::Kind::Opaque
             ? Held
             : adopt(I, Space::Unknown, S);
}

/// A tensor of unknown place is on the device on one path, and stays unknown on
/// another.
bool Tensors::execute(const ir::Instruction &I, Paths &P) {
  const api::BoundFunction *Api = W.Library.find(I.Site);
  if (!Api || Api->Row->Does != Effect::TensorIsOnDevice)
    return false;
  const Term &Answer = *E.termOf({});
  Paths Elsewhere;
  for (State &S : P) {
    const Space In = Places.spaceOf(elementsOf(I, S));
    if (In == Space::Unknown) {
      State &Other = Elsewhere.emplace_back(S);
      Other.Taken = Make.branch(S.Taken, Answer, /*Holds=*/false, I.Written);
      Other.Registers.push_back(Value::integer(Make.literal(0)));
      S.Taken = Make.branch(S.Taken, Answer, /*Holds=*/true, I.Written);
      adopt(I, Space::Device, S);
    }
    S.Registers.push_back(Value::integer(
        Make.literal(In != Space::Pageable && In != Space::Pinned)));
  }
  llvm::move(Elsewhere, std::back_inserter(P));
  return true;
}

void Tensors::describeCall(Call &Event, const Paths &P) {
  const api::Function &Row = Event.row();
  if (Row.Does != Effect::MakeTensor && Row.Does != Effect::ConvertTensor)
    return;
  const ir::Instruction &I = *Event.Where.At;
  std::optional<Space> Agreed;
  for (State S : P) {
    Space In = Row.In != Space::Unknown
                   ? Row.In
                   : Options.wishOf(I, 0, S).value_or(Space::Pageable);
    // A copy to the host may be pinned, and one that is there already may have
    // been.
    if (Row.Does == Effect::ConvertTensor && In == Space::Pageable &&
        Places.spaceOf(elementsOf(I, S)) !=
            (Row.In == Space::Pageable ? Space::Device : Space::Pageable))
      In = Space::Unknown;
    Agreed = Agreed.value_or(In) == In ? In : Space::Unknown;
  }
  Event.Allocated = Buffers.addAllocation(Event, /*Element=*/{});
  Places.edit(Event.Allocated).In = *Agreed;
}

const Term *Tensors::lengthOf(const Value &Elements, State &S) {
  const Term *&Known =
      Store.edit(S, Elements.Target).Modelled.edit<Shape>().Length;
  if (!Known)
    Known = Make.input(symbolic::Origin::Parameter);
  return Known;
}

const Term *Tensors::dimensionOf(const Value &Elements,
                                 std::optional<int64_t> Axis, State &S) {
  if (!Axis)
    return E.termOf({});
  auto &Known =
      Store.edit(S, Elements.Target).Modelled.edit<Shape>().Dimensions;
  for (const auto &[Own, Size] : Known)
    if (Own == Axis)
      return Size;
  return Known.emplace_back(*Axis, Make.input(symbolic::Origin::Parameter))
      .second;
}

/// The sizes in the braces among the call's arguments; empty if they are
/// unknown.
llvm::SmallVector<const Term *, 4> Tensors::givenShape(const ir::Instruction &I,
                                                       State &S) {
  constexpr int64_t MaxDimensions = 8, Each = sizeof(int64_t);
  llvm::SmallVector<const Term *, 4> Sizes;
  for (const auto &[Position, Given] : llvm::enumerate(M[I.Site].Arguments)) {
    if (const Id<ir::Type> T = M.pointee(Given.OfType);
        !T || M[T].ClassName != "c10::ArrayRef")
      continue;
    const Value List = E.operand(S, I, Position),
                First = Store.loadPointer(S, List);
    const int64_t Count =
        Store.loadInteger(S, Store.advance(List, Memory::PointerSize))
            .constant()
            .value_or(0);
    for (const int64_t Axis :
         llvm::seq<int64_t>(Count <= MaxDimensions ? Count : 0))
      Sizes.push_back(E.termOf(
          Store.loadInteger(S, Store.advance(First, Axis * Each)), Axis));
    break;
  }
  return Sizes;
}

Value Tensors::make(const Call &Event, State &S) {
  const ir::Instruction &I = *Event.Where.At;
  Shape Own;
  if (Event.Api->Name.ends_with("_like"))
    Own.Length = lengthOf(elementsOf(I, S), S);
  for (const auto &[Axis, Size] : llvm::enumerate(givenShape(I, S))) {
    Own.Dimensions.emplace_back(Axis, Size);
    Own.Length =
        Own.Length ? Make.apply(Operator::Multiply, Own.Length, Size) : Size;
  }
  Buffers.create(S, Event.Allocated, Contents::Fill::Unknown,
                 /*Extent=*/nullptr);
  Contents &Made = Store.edit(S, Event.Allocated);
  Made.Modelled.edit<Shape>() = std::move(Own);
  Made.IsUntouched = Event.row().has(api::Trait::LeavesUnset);
  return Store.pointerTo(Event.Allocated);
}

/// The result may be a view, through which the original is then written.
Value Tensors::convert(const Call &Event, State &S) {
  const Value From = elementsOf(*Event.Where.At, S);
  const Term *Length = lengthOf(From, S);
  Store.forget(S, From);
  Store.edit(S, Event.Allocated).Modelled.edit<Shape>().Length = Length;
  return Store.pointerTo(Event.Allocated);
}

/// PyTorch checks the type that is asked for, so that shows the tensor's size.
Value Tensors::data(const ir::Instruction &I, State &S) {
  Value Elements = elementsOf(I, S);
  const Id<ir::Type> Element = I.OfType ? M[I.OfType].Element : Id<ir::Type>();
  const Placement &Where = Places[Elements.Target];
  if (M.sizeOf(Element) == 0 || Where.Of != api::Family::Container ||
      Objects[Elements.Target].Is != Object::Kind::Allocation)
    return Elements;
  Objects[Elements.Target].Element = Elements.Pointee = Element;

  const Term *Length = lengthOf(Elements, S);
  if (M.is(I.OfType, ir::Type::Kind::Pointer) &&
      Elements.Number->constant() == 0)
    Store.edit(S, Elements.Target).Extent = Make.apply(
        Operator::Multiply, Length, Make.sizeOf(Element, M.sizeOf(Element)));
  return Elements;
}

/// Copies a tensor, or the two members of a list.
Value Tensors::share(const Call &Own, State &S) {
  const Operand &Self = Own.Operands[0], &From = Own.Operands[1];
  const uint64_t Size = M.sizeOf(M.pointee(Self.Bound->OfType));
  if (From.Bound->Is == api::Role::List)
    Store.copy(S, Self, From, Size);
  else
    Store.store(S, Self, Size,
                isTensor(M, M.pointee(From.Bound->OfType))
                    ? Store.loadPointer(S, From)
                    : Value());
  return Self;
}

/// Like the sizeof of a type that is not known.
const Term *Tensors::unknownSize(const ir::Instruction &I) {
  Term *Size = Make.symbol();
  Size->OfType = I.OfType;
  return Size;
}

std::optional<Value> Tensors::applyCall(const Call &Own, const Call &Event,
                                        State &S) {
  const ir::Instruction &I = *Own.Where.At;
  const auto Count = [&](const Term *Number) {
    return Value::integer(Make.length(
        Number, Objects[elementsOf(I, S).Target].Element, I.Written));
  };
  const auto ItemBytes = [&] {
    const Id<ir::Type> Element = Objects[elementsOf(I, S).Target].Element;
    return Element ? Make.sizeOf(Element, M.sizeOf(Element), I.Written)
                   : unknownSize(I);
  };
  switch (Own.row().Does) {
  case Effect::MakeTensor:
    return make(Event, S);
  case Effect::ConvertTensor:
    return convert(Event, S);
  case Effect::BorrowTensor:
    Borrowers[E.operand(S, I, 0).Target] = &Event;
    return E.operand(S, I, 0);
  case Effect::ShareTensor:
    return share(Own, S);
  case Effect::TensorData:
    return data(I, S);
  case Effect::TensorElement: {
    Value Some = Store.loadPointer(S, E.operand(S, I, 0));
    if (Some.isPointer())
      Some.Number = E.termOf({});
    return Some;
  }
  case Effect::TensorLength:
    return Count(lengthOf(elementsOf(I, S), S));
  case Effect::TensorDimension:
    return Count(dimensionOf(elementsOf(I, S),
                             Own.find(api::Role::Value)->constant(), S));
  case Effect::TensorItemBytes:
    return Value::integer(ItemBytes());
  case Effect::TensorBytes:
    return Value::integer(Make.apply(
        Operator::Multiply, lengthOf(elementsOf(I, S), S), ItemBytes()));
  default:
    return std::nullopt;
  }
}

/// Even a const method may resize a tensor.
void Tensors::beforeUnknownCall(const ir::Instruction &I, Paths &P) {
  for (const auto &[Position, Given] : llvm::enumerate(M[I.Site].Arguments)) {
    if (!isTensor(M, M.pointee(Given.OfType)))
      continue;
    for (State &S : P) {
      if (const Value Elements =
              Store.loadPointer(S, E.operand(S, I, Position));
          Elements.isPointer() &&
          Places[Elements.Target].Of == api::Family::Container) {
        Contents &Own = Store.edit(S, Elements.Target);
        Own.Modelled.edit<Shape>() = {};
        Own.Extent = nullptr;
      }
    }
  }
}

void Tensors::onReturn(State &S) {
  if (const Snapshot Elements = Buffers.snapshot(S, returnedTensor(E, S));
      Elements.Freed)
    if (const Call *Made = Borrowers.lookup(Elements.Target))
      W.Seen.DanglingTensors.push_back({Made, Elements.Freed});
}

bool Tensors::joinObjects(Facts &Into, const Facts &From) {
  if (Into.shares<Shape>(From))
    return false;
  Shape &Own = Into.edit<Shape>();
  const Shape &Other = From.get<Shape>();
  if (Own.Length != Other.Length)
    Own.Length = nullptr;
  llvm::erase_if(Own.Dimensions, [&](const auto &Each) {
    return !llvm::is_contained(Other.Dimensions, Each);
  });
  return false;
}

} // namespace cudalint::models
