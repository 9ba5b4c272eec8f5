//===- Alternatives.cpp - Code that is ready for either kind --------------===//

#include "checks/Alternatives.h"

#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

static uint32_t blockOf(const ir::Function &F, const ir::Instruction *I) {
  return llvm::find_if(F.Blocks,
                       [&](const ir::Block &B) {
                         return !B.Instructions.empty() &&
                                &B.Instructions.front() <= I &&
                                I <= &B.Instructions.back();
                       }) -
         F.Blocks.begin();
}

/// Whether one block follows the other within an iteration, or after a loop.
static bool reaches(const ir::Function &F, const engine::LoopNest &Nest,
                    uint32_t From, uint32_t To) {
  llvm::SmallVector<uint32_t> Open = {From};
  llvm::SmallDenseSet<uint32_t, 16> Seen = {From};
  while (!Open.empty() && !Seen.contains(To)) {
    const uint32_t Block = Open.pop_back_val();
    for (const uint32_t Next : F.Blocks[Block].Successors)
      if (!(Nest.isBackEdge(Block, Next) && Nest.isInLoop(To, Next)) &&
          Seen.insert(Next).second)
        Open.push_back(Next);
  }
  return Seen.contains(To);
}

/// Whether the two places are on different arms of a branch.
static bool areExclusive(const Analysis &A, Site Own, Site Another) {
  for (; Own; Own = Own.In->Caller) {
    for (Site Other = Another; Other; Other = Other.In->Caller) {
      if (Own.In != Other.In)
        continue;
      const ir::Function &F = *Own.In->Function;
      const uint32_t First = blockOf(F, Own.At);
      const uint32_t Second = blockOf(F, Other.At);
      const engine::LoopNest &Nest = A.nestOf(F);
      return !reaches(F, Nest, First, Second) &&
             !reaches(F, Nest, Second, First);
    }
  }
  return false;
}

bool hasAlternative(const Analysis &A, Site Where,
                    llvm::function_ref<bool(const Call &)> IsRight) {
  return llvm::any_of(A.Seen.Calls, [&](const Call &Other) {
    return IsRight(Other) && areExclusive(A, Where, Other.Where);
  });
}

static bool takes(const Call &Event, Id<Object> Target) {
  return llvm::any_of(Event.Operands, [&](const Operand &Each) {
    return Each.isPointer() && Each.Target == Target;
  });
}

bool isQueried(const Analysis &A, Id<Object> Target) {
  return llvm::any_of(A.Seen.Calls, [&](const Call &Each) {
    return Each.row().Does == api::Effect::Locate && takes(Each, Target);
  });
}

bool isUsedEitherWay(const Analysis &A, Site Where, Id<Object> Target) {
  const auto UsesTarget = [&](const Call &Other) {
    const api::Function &Row = Other.row();
    return (Row.isTransfer() || Row.Does == api::Effect::RunOnDevice) &&
           takes(Other, Target);
  };
  const auto RunsOnTarget = [&](const Launch &Other) {
    return A.placeOf(Target).In == api::Space::Device &&
           llvm::any_of(
               Other.Arguments,
               [&](const Snapshot &Each) { return Each.Target == Target; }) &&
           areExclusive(A, Where, Other.Where);
  };
  return isQueried(A, Target) || hasAlternative(A, Where, UsesTarget) ||
         llvm::any_of(A.Seen.Launches, RunsOnTarget);
}

} // namespace cudalint::checks
