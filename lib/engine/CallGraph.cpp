//===- CallGraph.cpp - Which functions deserve the effort -----------------===//

#include "engine/CallGraph.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::engine {

CallGraph::CallGraph(
    const ir::Module &M,
    llvm::function_ref<bool(const ir::Function &)> IsOfInterest) {
  llvm::DenseMap<const ir::Function *,
                 llvm::SmallVector<const ir::Function *, 2>>
      Callers;
  llvm::SmallVector<const ir::Function *> Open;
  for (const ir::Function &F : skim(M.Functions)) {
    for (const ir::Block &B : F.Blocks) {
      for (const ir::Instruction &I : B.Instructions) {
        if (const Id<ir::Function> Callee =
                I.Site ? M[I.Site].Callee : I.Callee)
          Callers[&M[Callee]].push_back(&F);
        if (I.Op == ir::Opcode::Become)
          for (const auto &[Named, Runs] : M[I.OfType].Overriders)
            Callers[&M[Runs]].push_back(&F);
      }
    }
    if (IsOfInterest(F))
      Open.push_back(&F);
  }
  Called.insert_range(Callers.keys());
  while (!Open.empty())
    if (const ir::Function *F = Open.pop_back_val(); Relevant.insert(F).second)
      llvm::append_range(Open, Callers.lookup(F));
}

} // namespace cudalint::engine
