//===- CallGraph.h - Which functions deserve the effort ---------*- C++ -*-===//
//
// Most of a large program has nothing to do with CUDA, and can go wrong only
// with memory that a caller hands it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ANALYSIS_CALLGRAPH_H
#define CUDALINT_ANALYSIS_CALLGRAPH_H

#include "api/Wrappers.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::analysis {

class CallGraph {
public:
  CallGraph(const ir::Module &M, const api::Wrappers &Declared);

  /// Whether \p F, or anything that it may call, uses CUDA.
  bool reachesCuda(const ir::Function &F) const {
    return Reaching.contains(&F);
  }
  bool anyReachesCuda() const { return !Reaching.empty(); }
  bool hasCallers(const ir::Function &F) const { return Callers.contains(&F); }

  bool definesOperatorDelete() const { return DefinesOperatorDelete; }

private:
  llvm::DenseMap<const ir::Function *,
                 llvm::SmallVector<const ir::Function *, 2>>
      Callers;
  llvm::DenseSet<const ir::Function *> Reaching;
  bool DefinesOperatorDelete = false;
};

} // namespace cudalint::analysis

#endif // CUDALINT_ANALYSIS_CALLGRAPH_H
