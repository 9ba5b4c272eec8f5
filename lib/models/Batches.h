//===- Batches.h - Kernels that are left for later runs ---------*- C++ -*-===//
//
// Code that has run stays in memory until the run ends, and templates can give
// a program thousands of kernels. So a run follows only so many instantiations,
// and further runs take the rest, a batch at a time.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_BATCHES_H
#define CUDALINT_MODELS_BATCHES_H

#include "models/Events.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::models {

struct Batch {
  llvm::DenseSet<const ir::Function *> Kernels;
  /// The entry points that launch them.
  llvm::DenseSet<const ir::Function *> Entries;
};

/// The kernels that a run has put off, \p Size at a time.
std::vector<Batch> batchesLeftBy(const Events &Seen, unsigned Size);

} // namespace cudalint::models

#endif // CUDALINT_MODELS_BATCHES_H
