//===- Spaces.cpp - Where each object is ----------------------------------===//

#include "models/Spaces.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::models {

using api::Space;

static Space spaceFor(ir::Variable::Storage In) {
  using Storage = ir::Variable::Storage;
  switch (In) {
  case Storage::Host:
    return Space::Pageable;
  case Storage::Device:
  case Storage::Constant:
    return Space::Symbol;
  case Storage::Managed:
    return Space::Managed;
  case Storage::Shared:
  case Storage::DynamicShared:
    return Space::Shared;
  case Storage::Unknown:
    break;
  }
  return Space::Unknown;
}

void Spaces::onVariable(Id<Object> Own, const ir::Variable &V) {
  edit(Own).In = spaceFor(V.In);
}

const Placement &Spaces::operator[](Id<Object> Target) const {
  static constexpr Placement Nowhere;
  return Target.index() < Placed.size() ? Placed[Target.index()] : Nowhere;
}

Placement &Spaces::edit(Id<Object> Target) {
  if (Target.index() >= Placed.size())
    Placed.resize(Target.index() + 1);
  return Placed[Target.index()];
}

Id<Object> Spaces::add(Object Row, const Placement &Where) {
  const Id<Object> Added = Objects.add(std::move(Row));
  edit(Added) = Where;
  return Added;
}

Id<Object> Spaces::deviceCopyOf(Id<ir::Variable> V) {
  const Id<Object> Own = Store.addressOf(V).Target;
  if ((*this)[Own].In != Space::Symbol)
    return Own;
  Id<Object> &Known = DeviceCopies[V];
  if (!Known)
    Known = add(Objects[Own], {Space::Device});
  return Known;
}

bool Spaces::leadsToCudaMemory(const State &S, const Value &Pointer) const {
  return Pointer.isPointer() &&
         llvm::any_of(Store.reachableFrom(S, Pointer.Target),
                      [&](Id<Object> Each) {
                        return api::isCudaMemory((*this)[Each].In);
                      });
}

void Spaces::noteHostUse(const Value &Pointer) {
  if (!Pointer.isPointer())
    return;
  if (const Object &Target = Objects[Pointer.Target];
      Target.Is == Object::Kind::Opaque && Target.Name &&
      M[Target.Name].Is == ir::Variable::Kind::Field)
    OnHostToo.insert(Target.Name);
}

void Spaces::after(const ir::Instruction &, State &, Value &Text) {
  edit(Text.Target).In = Space::Pageable;
}

void Spaces::onParameter(const ir::Function &F, unsigned Position,
                         const Value &Given) {
  if (!Given.isPointer() ||
      !W.Library.wrappers().says(api::Wrappers::Fact::DevicePointer, M, F,
                                 Position))
    return;
  edit(Given.Target).In = Space::Device;
  Objects[Given.Target].Name = F.Parameters[Position];
}

bool Spaces::caresAbout(const ir::Instruction &I, const State &S) {
  return llvm::any_of(I.Operands, [&](ir::Register Each) {
    return isCudaMemory(E.result(S, Each));
  });
}

void Spaces::onSummary(Id<Object> Summary, Id<Object> A, Id<Object> B) {
  Placement &Common = edit(Summary);
  const Placement &First = (*this)[A];
  const Placement &Second = (*this)[B];
  if (First.In == Second.In) {
    Common.In = First.In;
    Common.Origin = First.Origin ? First.Origin : Second.Origin;
  }
  if (First.Of == Second.Of)
    Common.Of = First.Of;
}

bool Spaces::areAlike(Id<Object> A, Id<Object> B) {
  return (*this)[A].In == (*this)[B].In;
}

bool Spaces::changesUnseen(Id<Object> Target) {
  return (*this)[Target].In == Space::Device;
}

bool Spaces::wantsInvariant(Id<ir::Variable> Slot,
                            llvm::ArrayRef<Id<Object>> Targets) {
  const Space In = (*this)[Targets.front()].In;
  if (In == Space::Pageable && llvm::all_of(Targets, [&](Id<Object> Each) {
        return (*this)[Each].Of == (*this)[Targets.front()].Of;
      }))
    HostBlocks[Slot] = Targets.front();
  return llvm::is_contained({Space::Device, Space::Managed, Space::Pinned},
                            In) &&
         !(In == Space::Device && OnHostToo.contains(Slot)) &&
         llvm::all_of(Targets,
                      [&](Id<Object> Each) { return (*this)[Each].In == In; });
}

bool Spaces::keepsApart(Id<Object> Target, const Contents &Own,
                        const Contents *Other) {
  const ir::Variable *Holder = Store.variableOf(Target);
  return llvm::any_of(Own.Cells, [&](const engine::Cell &Each) {
    if (!isCudaMemory(Each.Held))
      return false;
    const Value There =
        Other ? Store.peek(*Other, Each.Offset, Each.Size).value_or(Value())
              : Value();
    // Most elements of an array are unset only while a loop fills it.
    if (There.isUninitialized())
      return Holder && !M.is(Holder->OfType, ir::Type::Kind::Array);
    return There.isPointer() ? spaceOf(There) != spaceOf(Each.Held)
                             : !There.isNull();
  });
}

/// A pointer to CUDA memory has moved on to another buffer.
bool Spaces::needsExactRound(const Contents &Before, const Contents &After) {
  return llvm::any_of(Before.Cells, [&](const engine::Cell &Old) {
    if (!isCudaMemory(Old.Held))
      return false;
    const Value New = Store.peek(After, Old.Offset, Old.Size).value_or(Value());
    return New.isPointer() && New.Target != Old.Held.Target &&
           Objects[New.Target].Is == Object::Kind::Allocation;
  });
}

} // namespace cudalint::models
