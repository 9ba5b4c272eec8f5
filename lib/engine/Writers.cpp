//===- Writers.cpp - Who writes each member and global --------------------===//

#include "engine/Writers.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::engine {

using ir::Opcode;

Writers::Writers(const ir::Module &M) : M(M), HasGaps(!M.Unlowered.empty()) {
  for (const ir::Function &F : skim(M.Functions)) {
    HasGaps |= F.HasErrors;
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction *Site : sitesIn(F, B))
        ++SiteCounts[Site->Subject];
  }
}

void Writers::prepare(const ir::Function &F) {
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction *Site : sitesIn(F, B))
      Writes.try_emplace(Site);
}

llvm::SmallSetVector<const ir::Instruction *, 8>
Writers::sitesIn(const ir::Function &F, const ir::Block &B) const {
  llvm::SmallSetVector<const ir::Instruction *, 8> Sites;
  const auto MayWrite = [&](ir::Register Address, bool IsClearing) {
    for (const ir::Instruction *I = &B.Instructions[Address];;
         I = &B.Instructions[I->Operands[0]]) {
      const bool IsGlobal = I->Op == Opcode::Address &&
                            M[I->Subject].Is == ir::Variable::Kind::Global;
      const bool IsInitializer = IsGlobal && M[I->Subject].Initializer &&
                                 &M[M[I->Subject].Initializer] == &F;
      // An initializer counts only if it can store a pointer.
      const bool IsSkipped =
          IsInitializer &&
          (IsClearing || !M.is(M.innermostElement(M[I->Subject].OfType),
                               ir::Type::Kind::Pointer));
      if ((IsGlobal || I->Op == Opcode::Field) && !IsSkipped)
        Sites.insert(I);
      if (I->Op != Opcode::Field && I->Op != Opcode::Offset &&
          I->Op != Opcode::View)
        return;
    }
  };
  for (const ir::Instruction &I : B.Instructions) {
    if (llvm::is_contained(
            {Opcode::Load, Opcode::Field, Opcode::Offset, Opcode::View}, I.Op))
      continue;
    for (const auto &[Position, Operand] : llvm::enumerate(I.Operands)) {
      const bool IsOnlyRead =
          (I.Op == Opcode::Copy && Position == 1) ||
          (I.Site && Position < M[I.Site].Arguments.size() &&
           M[I.Site].Arguments[Position].IsReadOnly);
      if (!IsOnlyRead)
        MayWrite(Operand, I.Op == Opcode::Zero);
    }
  }
  return Sites;
}

bool Writers::isFixed(Id<ir::Variable> Global) const {
  const ir::Variable &V = M[Global];
  return !V.isSharedBetweenProcessors() &&
         (V.IsConst || (V.IsInSight && V.LinkName.empty() && !HasGaps &&
                        !SiteCounts.contains(Global)));
}

void Writers::noteHarmlessWrite(const ir::Instruction &Origin) {
  if (const auto Found = Writes.find(&Origin); Found != Writes.end())
    Found->second.WasReached = true;
}

void Writers::noteUnknownWrite(const ir::Instruction &Origin) {
  if (const auto Found = Writes.find(&Origin); Found != Writes.end())
    Found->second.IsUnknown = true;
}

void Writers::noteWrite(const ir::Instruction &Origin, Id<Object> Target) {
  if (const auto Found = Writes.find(&Origin); Found != Writes.end()) {
    Found->second.WasReached = true;
    Targets[Origin.Subject].push_back(Target);
  }
}

llvm::DenseMap<Id<ir::Variable>, llvm::SmallVector<Id<Object>, 0>>
Writers::onlyTargets() const {
  llvm::DenseMap<Id<ir::Variable>, unsigned> KnownSites;
  for (const auto &[Site, Write] : Writes)
    KnownSites[Site->Subject] += Write.WasReached && !Write.IsUnknown;
  llvm::DenseMap<Id<ir::Variable>, llvm::SmallVector<Id<Object>, 0>> Result;
  for (const auto &[Slot, Stored] : Targets)
    if (!HasGaps && M[Slot].IsInSight &&
        KnownSites[Slot] == SiteCounts.at(Slot))
      Result[Slot] = Stored;
  return Result;
}

} // namespace cudalint::engine
