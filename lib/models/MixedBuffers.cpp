//===- MixedBuffers.cpp - Leaks among buffers that look alike -------------===//

#include "models/MixedBuffers.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::models {

using api::Role;
using VariableKind = ir::Variable::Kind;

static bool isLocal(const ir::Variable &V) {
  return V.Is == VariableKind::Local || V.Is == VariableKind::Parameter;
}

void MixedBuffers::noteAllocation(const Call &Origin,
                                  const symbolic::Path *Born) {
  const auto [Known, IsNew] =
      Allocations.try_emplace(Origin.Allocated, Allocation{&Origin, Born});
  if (!IsNew)
    Known->second.Born = commonStart(Known->second.Born, Born);
}

void MixedBuffers::noteSummary(Id<Object> Summary, Id<Object> A, Id<Object> B) {
  Confused.unionSets(Summary, A);
  Confused.unionSets(Summary, B);
}

void MixedBuffers::noteStore(const Value &Address, const Value &Stored) {
  if (!Stored.isPointer())
    return;
  if (!Address.isPointer())
    return noteHandedOn(Stored);
  if (!Allocations.contains(Stored.Target) &&
      !Confused.contains(Stored.Target)) {
    // It may be a table on the heap.
    if (const ir::Variable *V = E.Store.variableOf(Address.Target);
        !V || !isLocal(*V) || !M.is(V->OfType, ir::Type::Kind::Pointer))
      noteHandedOn(Stored);
    return;
  }
  if (!Address.Number->constant())
    Confused.insert(Stored.Target);
  Held.insert({Stored.Target, Address.Target});
  Slots.insert({Address.Target, Address.slot()});
}

/// If the engine has lost track of what a holder holds, it may go anywhere.
void MixedBuffers::noteLoad(const Value &Address, const Value &Loaded) {
  if (Address.isPointer() && Slots.contains({Address.Target, Address.slot()}) &&
      !Loaded.isNull() && !Loaded.isUninitialized() &&
      !(Loaded.isPointer() && !E.Store.allocationsIn(Loaded.Target).empty()))
    noteHandedOn(Address);
}

void MixedBuffers::noteHandedOn(const Value &Pointer) {
  if (Pointer.isPointer())
    HandedOn.insert(Pointer.Target);
}

void MixedBuffers::noteFreed(const Value &Pointer, const Call &By) {
  if (Pointer.isPointer())
    Frees.insert({Pointer.Target, &By});
}

/// Leaves out those that someone else may free.
llvm::MapVector<Id<Object>, MixedBuffers::Group> MixedBuffers::formGroups() {
  // The rounds of a loop fill one table.
  llvm::DenseMap<std::pair<const Frame *, const ir::Instruction *>, Id<Object>>
      FirstOfSite;
  for (const auto &[Block, Made] : Allocations)
    if (const Site Where = Made.Origin->Where;
        !FirstOfSite.try_emplace({Where.In, Where.At}, Block).second)
      Confused.unionSets(Block, FirstOfSite.at({Where.In, Where.At}));

  llvm::MapVector<Id<Object>, Group> Groups;
  for (const auto &[Block, Made] : Allocations)
    if (Confused.contains(Block))
      Groups[Confused.getLeaderValue(Block)].Buffers.push_back(Made);
  Groups.remove_if([&](const auto &Entry) {
    return llvm::any_of(Confused.members(Entry.first), [&](Id<Object> Each) {
      return HandedOn.contains(Each) ||
             (E.Objects[Each].Is != Object::Kind::Summary &&
              !Allocations.contains(Each));
    });
  });
  const auto GroupOf = [&](Id<Object> Target) {
    return Confused.contains(Target)
               ? Groups.find(Confused.getLeaderValue(Target))
               : Groups.end();
  };
  for (const auto &[Target, Holder] : Held)
    if (auto *const Own = GroupOf(Target); Own != Groups.end())
      Own->second.Holders.insert(Holder);
  for (const auto &[Target, By] : Frees)
    if (auto *const Own = GroupOf(Target); Own != Groups.end())
      Own->second.Frees.insert(By);
  return Groups;
}

/// Whether \p Holder ends with \p Owner, unknown to others and without freeing.
bool MixedBuffers::isPrivate(Id<Object> Holder, const Frame &Owner) const {
  const ir::Variable *V = E.Store.variableOf(Holder);
  const Id<ir::Type> Element = E.Objects[Holder].Element;
  if (HandedOn.contains(Holder) || (Element && M[Element].Destructor))
    return false;
  if (E.Objects[Holder].Is == Object::Kind::Allocation)
    return llvm::any_of(Frees, [&](const auto &Each) {
      return Each.first == Holder && Each.second->Where.In == &Owner;
    });
  if (!V || !isLocal(*V) || E.Objects[Holder].IsKept)
    return false;
  const Id<ir::Variable> Name = E.Objects[Holder].Name;
  for (const Frame *Outer = Owner.Caller.In; Outer; Outer = Outer->Caller.In)
    if (llvm::is_contained(E.nestOf(*Outer->Function).body().Locals, Name) ||
        llvm::is_contained(Outer->Function->Parameters, Name))
      return false;
  return true;
}

/// The variable, member or table that receives the buffer.
static Id<ir::Variable> holderOf(const ir::Module &M, const Call &Origin) {
  const Operand &Out = *Origin.find(Role::Out);
  if (Out.slot() || !Out.Written)
    return Out.slot();
  const ir::Syntax *Place = &M.withoutCasts(Out.Written);
  while (!Place->Named && Place->Operands[0])
    Place = &M[Place->Operands[0]];
  return Place->Named;
}

/// Whether one path makes them all, each once and for a place of its own.
bool MixedBuffers::areAllLive(const Group &Mixed) const {
  llvm::SmallDenseSet<std::pair<Id<Object>, int64_t>> Places;
  const Allocation *Last = &Mixed.Buffers.front();
  for (const Allocation &Next : Mixed.Buffers) {
    const Operand &Out = *Next.Origin->find(Role::Out);
    if (!Out.isPointer() || !Out.Number->constant() ||
        !Places.insert({Out.Target, *Out.Number->constant()}).second ||
        commonStart(Last->Born, Next.Born) != Last->Born)
      return false;
    Last = &Next;
  }
  return true;
}

/// An allocation for which no free is left, or null.
const Call *MixedBuffers::findUnfreed(const Group &Mixed) const {
  if (Mixed.Frees.empty())
    return Mixed.Buffers.front().Origin;
  if (Mixed.Frees.size() >= Mixed.Buffers.size() || !areAllLive(Mixed))
    return nullptr;
  llvm::SmallVector<llvm::StringRef> Freed;
  for (const Call *By : Mixed.Frees) {
    const Id<ir::Syntax> Written = By->find(Role::Pointer)->Written;
    // A free that runs twice is in a loop, which may run more often still.
    if (!Written || llvm::is_contained(Freed, M.withoutCasts(Written).Text))
      return nullptr;
    Freed.push_back(M.withoutCasts(Written).Text);
  }
  for (const Allocation &Each : Mixed.Buffers)
    if (const Id<ir::Syntax> Place = Each.Origin->find(Role::Out)->Written;
        Place &&
        !llvm::is_contained(
            Freed, llvm::StringRef(M.withoutCasts(Place).Text).ltrim('&')))
      return Each.Origin;
  return nullptr;
}

std::optional<Leak> MixedBuffers::findLeak(const Group &Mixed) const {
  const Call *Origin = findUnfreed(Mixed);
  const Frame *Owner = Origin ? Origin->Where.In : nullptr;
  if ((!Finished.contains(Owner) && !Exited.contains(Owner)) ||
      !llvm::all_of(Mixed.Holders,
                    [&](Id<Object> Each) { return isPrivate(Each, *Owner); }))
    return std::nullopt;
  const Call *Sibling = nullptr;
  for (const Call *By : llvm::make_second_range(Frees))
    if (By->Where.In == Owner && isCuda(By->row().Of))
      Sibling = By;
  // The system takes back what `main` leaves.
  Leak Found{Leak::Kind::NeverFreed, Origin, holderOf(M, *Origin), Owner};
  if (!Found.Holder)
    Found.Holder = TableNames.lookup(Origin->find(Role::Out)->Target);
  Found.IsInTable = llvm::any_of(Mixed.Holders, [&](Id<Object> Each) {
    const ir::Variable *V = E.Store.variableOf(Each);
    return !V || M.is(V->OfType, ir::Type::Kind::Array);
  });
  Found.Sibling = Sibling;
  Found.EndsProgram =
      Owner->Function->Name == "main" || !Finished.contains(Owner);
  return Found.EndsProgram && !Sibling ? std::nullopt : std::optional(Found);
}

void MixedBuffers::conclude(std::vector<Leak> &Leaks) {
  if (!MayAllBeFreed)
    for (const auto &[Leader, Mixed] : formGroups())
      if (const std::optional<Leak> Found = findLeak(Mixed);
          Found && llvm::none_of(Leaks, [&](const Leak &Old) {
            return Old.Allocation->Where.At == Found->Allocation->Where.At;
          }))
        Leaks.push_back(*Found);
  Allocations.clear();
  Confused = {};
  Held.clear();
  Slots.clear();
  Frees.clear();
  TableNames.clear();
  HandedOn.clear();
  Finished.clear();
  Exited.clear();
  MayAllBeFreed = false;
}

} // namespace cudalint::models
