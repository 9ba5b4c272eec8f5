//===- OwnedMembers.cpp - Members that nothing frees ----------------------===//

#include "models/OwnedMembers.h"

namespace cudalint::models {

bool isDestructor(const ir::Function &F) {
  return llvm::StringRef(F.Name).ends_with("(destructor)");
}

/// The member that an unknown pointer was read from.
Id<ir::Variable> OwnedMembers::fieldOf(Id<Object> Target) const {
  const Id<ir::Variable> Name = Objects[Target].Name;
  return Name && M[Name].Is == ir::Variable::Kind::Field ? Name
                                                         : Id<ir::Variable>();
}

void OwnedMembers::noteStored(const Call &Origin, Id<ir::Variable> Field,
                              Instance Owner) {
  const auto [Known, IsNew] = StoredIn.try_emplace(Origin.Allocated, Field);
  if (Known->second != Field)
    Accounted.insert_range(std::array{Known->second, Field});
  if (Member &Own = Members[Field]; !Own.Origin)
    Own.Origin = &Origin;
  Instances[Owner].insert(Field);
}

void OwnedMembers::noteHandedOn(const Value &Pointer) {
  if (!Pointer.isPointer())
    return;
  if (Pointer.slot())
    Accounted.insert(Pointer.slot());
  for (const Id<Object> Each : llvm::concat<const Id<Object>>(
           llvm::ArrayRef(Pointer.Target), Objects[Pointer.Target].Members)) {
    if (const Id<ir::Variable> Field = fieldOf(Each))
      Accounted.insert(Field);
    else if (Objects[Each].Is == Object::Kind::Allocation)
      HandedOn.insert(Each);
  }
}

void OwnedMembers::noteFreed(const Value &Pointer, const Call &By) {
  noteHandedOn(Pointer);
  if (Pointer.isNull() || !(isCuda(By.row().Of) || isHandle(By.row().Of)))
    return;
  if (!Pointer.isPointer() || !fieldOf(Pointer.Target))
    FreesUnknown |= !Pointer.isPointer() || !Objects[Pointer.Target].IsGiven;
  else if (const Call *&First = Freed[fieldOf(Pointer.Target)]; !First)
    First = &By;
}

void OwnedMembers::endEntry() {
  for (const auto &[Block, Field] : StoredIn)
    if (HandedOn.contains(Block))
      Accounted.insert(Field);
  for (const Fields &Together : llvm::make_second_range(Instances))
    for (const Id<ir::Variable> Each : Together)
      Members[Each].Siblings.insert_range(Together);
  if (!Allocates && !FreesUnknown &&
      llvm::any_of(llvm::make_second_range(Freed),
                   [](const Call *By) { return By; }))
    Releases.push_back(Freed);
  StoredIn.clear();
  HandedOn.clear();
  Instances.clear();
  Freed.clear();
  Allocates = FreesUnknown = false;
}

/// The last free of a sibling, in the function that frees most of them.
const Call *OwnedMembers::findRelease(const Member &Forgotten) const {
  const Call *Best = nullptr;
  std::pair<size_t, int> BestRank;
  for (const Release &Each : Releases) {
    const Call *Last = nullptr;
    size_t Count = 0;
    for (const auto &[Field, By] : Each) {
      if (Forgotten.Siblings.contains(Field)) {
        Last = By ? By : Last;
        ++Count;
      }
    }
    // A function that frees a few members is not meant to free them all.
    if (!Last || (2 * Count < Forgotten.Siblings.size() &&
                  !isDestructor(*Last->Where.In->entry().Function)))
      continue;
    if (const std::pair Rank(Count, -int(Last->Where.In->Depth));
        !Best || Rank > BestRank) {
      Best = Last;
      BestRank = Rank;
    }
  }
  return Best;
}

void OwnedMembers::conclude(std::vector<Leak> &Leaks) const {
  if (!M.Unlowered.empty() ||
      llvm::any_of(M.Functions,
                   [](const ir::Function &F) { return F.HasErrors; }))
    return;
  for (const auto &[Field, Own] : Members) {
    if (Accounted.contains(Field) || !M[Field].IsInSight)
      continue;
    if (const Call *Sibling = findRelease(Own)) {
      Leaks.push_back({Leak::Kind::Forgotten, Own.Origin, Field,
                       &Sibling->Where.In->entry()});
      Leaks.back().Sibling = Sibling;
    }
  }
}

} // namespace cudalint::models
