//===- Batches.cpp - Kernels that are left for later runs -----------------===//

#include "models/Batches.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint::models {

std::vector<Batch> batchesLeftBy(const Events &Seen, unsigned Size) {
  // By kernel and by launch, the entry point that is nearest to it.
  llvm::MapVector<
      const ir::Function *,
      llvm::SmallDenseMap<const ir::Instruction *, const Frame *, 2>>
      Nearest;
  for (const Launch &Each : Seen.Launches) {
    if (!Each.IsPutOff)
      continue;
    const Frame *&Best = Nearest[Each.Kernel][Each.Where.At];
    if (!Best || Each.Where.In->Depth < Best->Depth)
      Best = Each.Where.In;
  }
  std::vector<Batch> Batches;
  for (const auto &[Kernel, Launchers] : Nearest) {
    if (Batches.empty() || Batches.back().Kernels.size() == Size)
      Batches.emplace_back();
    Batches.back().Kernels.insert(Kernel);
    for (const Frame *Each : llvm::make_second_range(Launchers))
      Batches.back().Entries.insert(Each->entry().Function);
  }
  return Batches;
}

} // namespace cudalint::models
