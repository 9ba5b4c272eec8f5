//===- Setups.cpp - A launch's arguments, as a witness sees them ----------===//

#include "models/Setups.h"
#include "models/WrittenParts.h"

namespace cudalint::models {

using api::Space;
using device::Region;

/// A null \p Identity is like no other.
device::Value SetupBuilder::unknown(const void *Identity) {
  const uint64_t Token =
      Identity ? Tokens.try_emplace(Identity, ++LastToken).first->second
               : ++LastToken;
  return device::Value::unknown(device::mix(Token, 1), device::Trait::Given);
}

device::Value SetupBuilder::translate(const Term &Number) {
  if (const std::optional<int64_t> Known = Values.evaluate(Number).Value)
    return device::Value::number(*Known);
  // A size that the host has bounded is not as large as a replay would assume.
  if (const std::optional<int64_t> Most =
          S.Known.ceiling(*Number.Value, E.Make))
    return device::Value::number(*Most, device::Trait::Assumed);
  return unknown(Number.Value);
}

void SetupBuilder::setExtent(Id<Region> Target, const Term *Bytes) {
  if (!Bytes)
    return;
  const symbolic::Witness::Number Size = Values.evaluate(*Bytes);
  if (!Size.Value)
    OpenExtents.push_back(Bytes);
  if (!Size.Value || Size.Overflow || *Size.Value < (Size.IsChosen ? 1 : 0))
    return;
  Built->Launch.Regions[Target].Extent = Size.Value;
  Signature = device::mix(Signature, *Size.Value);
  if (Size.IsChosen)
    ChosenRegions[Target] = Bytes;
}

/// Null unless all that \p Buffer may be are live, and of one size.
const Term *SetupBuilder::extentOf(Id<Object> Buffer) const {
  const Term *Common = nullptr;
  for (const Id<Object> Each : E.Store.allocationsIn(Buffer)) {
    const Snapshot Now = Buffers.snapshot(S, E.Store.pointerTo(Each));
    if (Now.Freed || !Now.Extent ||
        (Common && Common->Value != Now.Extent->Value))
      return nullptr;
    Common = Now.Extent;
  }
  return Common;
}

Id<Region> SetupBuilder::regionOf(const Value &Pointer) {
  const Id<Object> Buffer = Pointer.Target;
  Id<Region> &Known = Regions[Buffer];
  // Two pointers from one table need not be to the same buffer.
  if (Known && E.Objects[Buffer].Is != Object::Kind::Summary)
    return Known;
  Region Added;
  Added.IsNeverSet = true;
  // The replay would not connect a write through another name with this one.
  bool IsSetUnseen = false;
  for (const Work::Use &Each : Built->Shape->Of->Uses) {
    if (!Each.Writes || Each.Accumulates ||
        (Each.Target && !E.Store.mayCoincide(Each.Target, Buffer)))
      continue;
    Added.IsNeverSet = false;
    IsSetUnseen |= Known || Each.Target != Buffer;
  }
  if (Known && IsSetUnseen)
    Built->Launch.Regions[Known].IsUnset = false;
  if (const Parts *Written = writtenParts(E, Places, S, Buffer);
      Written && !IsSetUnseen && !Buffers.picksRounds(S))
    Added.SetParts = Written->Set;
  const Placement &Place = Places[Buffer];
  const Snapshot Now = Buffers.snapshot(S, Pointer);
  Added.IsAligned = isCuda(Place.Of) && Place.Origin &&
                    Place.Origin->row().has(api::Trait::Cuda);
  Added.IsUnset = !Now.Freed && !IsSetUnseen && isUnset(E, Places, S, Buffer);
  Signature = device::mix(Signature, Added.IsUnset + Added.SetParts.identity());
  Known = Built->Launch.Regions.add(std::move(Added));
  Built->Objects[Known] = Buffer;
  // A kernel has no business in any other memory, wherever it points.
  if (!Now.Freed &&
      (llvm::is_contained({Space::Device, Space::Managed, Space::Pinned},
                          Place.In) ||
       (Place.In == Space::Unknown && Place.Of == api::Family::Container)))
    setExtent(Known, Now.Extent ? Now.Extent : extentOf(Buffer));
  return Known;
}

device::Value SetupBuilder::translate(const Value &Given) {
  device::Value Result;
  if (Given.isInteger()) {
    Result = translate(*Given.Number);
  } else if (!Given.isPointer() || Given.MayBeNull ||
             (E.Objects[Given.Target].Is == Object::Kind::Summary &&
              E.Store.allocationsIn(Given.Target).empty())) {
    Result = unknown(nullptr);
  } else {
    const Object &Target = E.Objects[Given.Target];
    Result = advance(Target.Is == Object::Kind::Opaque
                         ? unknown(&Target)
                         : device::Value::pointer(regionOf(Given)),
                     translate(*Given.Number), 1);
  }
  Signature = device::mix(device::mix(Signature, Result.identity()),
                          uint64_t(Result.Traits));
  return Result;
}

device::Value SetupBuilder::copyOf(const Value &Address, uint64_t Size) {
  Region Copy;
  Copy.Is = Region::Kind::Private;
  Copy.Cells.push_back({0, Size, unknown(nullptr)});
  const Contents *C = Address.isPointer() && Address.Number->constant() == 0
                          ? E.Store.find(S, Address.Target)
                          : nullptr;
  for (const engine::Cell &Each :
       C ? llvm::ArrayRef(C->Cells) : llvm::ArrayRef<engine::Cell>()) {
    const std::optional<int64_t> Offset = Each.Offset->asConstant();
    Copy.Cells.push_back(
        Offset ? device::Cell{*Offset, Each.Size, translate(Each.Held)}
               : device::Cell{0, Size, unknown(nullptr)});
  }
  return device::Value::pointer(Built->Launch.Regions.add(std::move(Copy)));
}

/// No kernel can write them, so they are like arguments.
void SetupBuilder::addConstants() {
  for (const auto &[Name, OnDevice] : Places.deviceCopies()) {
    const ir::Variable &V = E.M[Name];
    const Contents *C = E.Store.find(S, OnDevice);
    const auto HoldsNumber = [](const engine::Cell &Each) {
      return Each.Held.isInteger();
    };
    if (V.In == ir::Variable::Storage::Constant &&
        !E.M.is(V.OfType, ir::Type::Kind::Array) && C &&
        llvm::any_of(C->Cells, HoldsNumber))
      Built->Launch.Constants.emplace_back(
          Name,
          copyOf(E.Store.pointerTo(OnDevice), E.M.sizeOf(V.OfType)).Target);
  }
}

void SetupBuilder::build(const ir::Instruction &Launch, Replay &Into) {
  Built = &Into;
  device::Setup &Setup = Into.Launch;
  Setup.DynamicShared = Setup.Regions.add(
      {Region::Kind::Shared, /*IsAligned=*/true, /*IsUnset=*/true});
  Into.Objects[Setup.DynamicShared] = Into.Shape->Of->Shared;
  setExtent(Setup.DynamicShared,
            E.operand(S, Launch, ir::SharedBytesArgument).term());
  for (const auto &[Position, Given] :
       llvm::drop_begin(llvm::enumerate(E.M[Launch.Site].Arguments),
                        ir::FirstKernelArgument)) {
    const Value &Passed = E.operand(S, Launch, Position);
    Setup.Arguments.push_back(
        Given.Passed == ir::Passing::Value
            ? translate(Passed)
            : copyOf(Passed, E.M.sizeOf(E.M.pointee(Given.OfType))));
  }
  addConstants();
  for (const int64_t Size : llvm::concat<int64_t>(Setup.Grid, Setup.Block))
    Signature = device::mix(Signature, Size);
}

} // namespace cudalint::models
