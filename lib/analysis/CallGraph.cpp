//===- CallGraph.cpp - Which functions deserve the effort -----------------===//

#include "analysis/CallGraph.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::analysis {

using Storage = ir::Variable::Storage;

CallGraph::CallGraph(const ir::Module &M, const api::Wrappers &Declared) {
  llvm::SmallVector<const ir::Function *> Open;
  for (const ir::Function &F : M.Functions) {
    const llvm::StringRef Name = F.Name;
    DefinesOperatorDelete |= !F.IsLibrary && Name.contains("operator delete");
    bool UsesCuda = F.RunsOn == ir::Function::Side::Kernel ||
                    Declared.rowFor(M, F) ||
                    (F.IsLibrary &&
                     (Name.starts_with("cu") || Name.starts_with("thrust::")));
    for (const ir::Block &B : F.Blocks) {
      for (const ir::Instruction &I : B.Instructions) {
        if (const Id<ir::Function> Callee =
                I.Site ? M[I.Site].Callee : I.Callee)
          Callers[&M[Callee]].push_back(&F);
        if (I.Op == ir::Opcode::Become)
          for (const auto &[Named, Runs] : M[I.OfType].Overriders)
            Callers[&M[Runs]].push_back(&F);
        UsesCuda |= I.Op == ir::Opcode::Address &&
                    M[I.Subject].In != Storage::Host &&
                    M[I.Subject].In != Storage::Unknown;
      }
    }
    if (UsesCuda)
      Open.push_back(&F);
  }
  while (!Open.empty())
    if (const ir::Function *F = Open.pop_back_val(); Reaching.insert(F).second)
      llvm::append_range(Open, Callers.lookup(F));
}

} // namespace cudalint::analysis
