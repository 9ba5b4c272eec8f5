//===- CallGraph.h - Which functions deserve the effort ---------*- C++ -*-===//
//
// Most of a large program is of no interest to the models, and can go wrong
// only with memory that a caller hands it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ENGINE_CALLGRAPH_H
#define CUDALINT_ENGINE_CALLGRAPH_H

#include "ir/Module.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudalint::engine {

class CallGraph {
public:
  CallGraph(const ir::Module &M,
            llvm::function_ref<bool(const ir::Function &)> IsOfInterest);

  /// Whether \p F, or anything that it may call, is of interest.
  bool isRelevant(const ir::Function &F) const { return Relevant.contains(&F); }
  bool anyIsRelevant() const { return !Relevant.empty(); }
  bool hasCallers(const ir::Function &F) const { return Called.contains(&F); }

private:
  llvm::DenseSet<const ir::Function *> Called;
  llvm::DenseSet<const ir::Function *> Relevant;
};

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_CALLGRAPH_H
