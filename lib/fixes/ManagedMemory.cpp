//===- ManagedMemory.cpp - Makes an allocation managed --------------------===//

#include "fixes/ManagedMemory.h"

namespace cudalint::fixes {

using api::Role;

llvm::SmallVector<const Call *, 2> originsOf(const Analysis &A,
                                             Id<Object> Target) {
  llvm::SmallVector<const Call *, 2> Origins;
  for (const Id<Object> Each : A[Target].Members)
    Origins.push_back(A.placeOf(Each).Origin);
  if (Origins.empty())
    Origins.push_back(A.placeOf(Target).Origin);
  return Origins;
}

void makeManaged(const Analysis &A, Id<Object> Target, FixBuilder &Edits) {
  for (const Call *Origin : originsOf(A, Target)) {
    if (!Origin || Origin->Api->Name != "cudaMalloc") {
      Edits.spoil();
      return;
    }
    const ir::CallSite &Site = A.M[Origin->Where.At->Site];
    Edits.replace(Site.CalleeName, "cudaMallocManaged");
    // C has no default arguments.
    if (Site.CalleeName && A.M.Files[Site.CalleeName.In].IsC)
      Edits.surround(A.M[Site.Arguments.back().Written], "",
                     ", cudaMemAttachGlobal");
  }
}

Fix mallocToManaged(const Analysis &A, const Value &Host, Site Launch) {
  const ir::Module &M = A.M;
  const Call *Origin = A.placeOf(Host.Target).Origin;
  if (!Origin || Origin->Api->Name != "malloc" ||
      !A[Host.Target].Members.empty() || !Origin->Where.At->Within ||
      !Launch.At->Within)
    return {};
  FixBuilder Edits(M);
  const ir::Statement &Allocation = M[Origin->Where.At->Within];
  const ir::Syntax &Size = M[Origin->find(Role::Bytes)->Written];
  bool IsRewritten = false;
  for (const ir::Block &B : Origin->Where.In->Function->Blocks) {
    for (const ir::Instruction &I : B.Instructions) {
      if (I.Op != ir::Opcode::Store || !I.Source ||
          &M.withoutCasts(I.Source) != &M[Origin->Where.At->Written] ||
          M[I.Source].Where.End + 1 != Allocation.Where.End || !Size.IsEditable)
        continue;
      const std::string Name =
          I.Written ? M[I.Written].Text
                    : M[B.Instructions[I.Operands[0]].Subject].Name;
      Edits.replace(M[I.Source], "nullptr");
      Edits.insertAfter(Allocation,
                        "cudaMallocManaged(&" + Name + ", " + Size.Text + ");");
      IsRewritten = !Name.empty();
    }
  }
  bool IsFreed = false;
  for (const Call &Free : A.Seen.Calls) {
    if (Free.row().Does == api::Effect::Free &&
        Free.find(Role::Pointer)->Target == Host.Target) {
      Edits.replace(M[Free.Where.At->Site].CalleeName, "cudaFree");
      IsFreed = true;
    }
  }
  Edits.insertAfter(M[Launch.At->Within], "cudaDeviceSynchronize();");
  return IsRewritten && IsFreed ? Edits.take() : Fix();
}

} // namespace cudalint::fixes
