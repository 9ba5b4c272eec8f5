//===- Writers.cpp - Who writes each member and global --------------------===//

#include "engine/Writers.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::engine {

using ir::Opcode;

Writers::Writers(const ir::Module &M) : M(M), HasGaps(!M.Unlowered.empty()) {
  for (const ir::Function &F : M.Functions) {
    HasGaps |= F.HasErrors;
    for (const ir::Block &B : F.Blocks)
      scan(F, B);
  }
}

void Writers::scan(const ir::Function &F, const ir::Block &B) {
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
      if ((IsGlobal || I->Op == Opcode::Field) && !IsSkipped &&
          Writes.try_emplace(I).second)
        Sites[I->Subject].push_back(I);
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
}

bool Writers::isFixed(Id<ir::Variable> Global) const {
  const ir::Variable &V = M[Global];
  return !V.isSharedBetweenProcessors() &&
         (V.IsConst || (V.IsInSight && V.LinkName.empty() && !HasGaps &&
                        !Sites.contains(Global)));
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
    Found->second.Targets.push_back(Target);
  }
}

llvm::DenseMap<Id<ir::Variable>, llvm::SmallVector<Id<Object>, 0>>
Writers::onlyTargets() const {
  llvm::DenseMap<Id<ir::Variable>, llvm::SmallVector<Id<Object>, 0>> Result;
  for (const auto &[Slot, Origins] : Sites) {
    llvm::SmallVector<Id<Object>, 0> Targets;
    const bool AllSeen =
        llvm::all_of(Origins, [&](const ir::Instruction *Origin) {
          const Seen &Write = Writes.at(Origin);
          llvm::append_range(Targets, Write.Targets);
          return Write.WasReached && !Write.IsUnknown;
        });
    if (!HasGaps && M[Slot].IsInSight && AllSeen && !Targets.empty())
      Result[Slot] = std::move(Targets);
  }
  return Result;
}

} // namespace cudalint::engine
