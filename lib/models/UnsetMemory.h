//===- UnsetMemory.h - Memory that nothing has written ----------*- C++ -*-===//
//
// Finds the reads of memory that no write can have reached. Spoilage decides
// whether they matter.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_UNSETMEMORY_H
#define CUDALINT_MODELS_UNSETMEMORY_H

#include "models/KernelEvents.h"
#include "models/Launches.h"
#include "models/LibraryInputs.h"
#include "models/Spoilage.h"

namespace cudalint::models {

/// Whether no write can have reached the allocation on this path.
bool isUnset(const engine::Machine &E, const Spaces &Places, const State &S,
             Id<Object> Target);

class UnsetMemory final : public CudaModel {
public:
  UnsetMemory(World &W, const Spaces &Places, const Launches &Kernels,
              KernelEvents &Seen);

private:
  void before(const ir::Instruction &I, Paths &P) override;
  void onCall(const Call &Event, Paths &P) override;
  void onLaunch(const Launch &Event, Paths &P) override;
  void beforeUnknownCall(const ir::Instruction &I, Paths &P) override;
  void joinPaths(Facts &Into, const Facts &From) override;

  bool isUnsetOnAll(const Paths &P, const Value &Pointer) const;

  bool isCallersResult(Id<Object> Buffer) const;
  llvm::SmallVector<UnsetRead *> unsetReadsOf(const Launch &Event,
                                              const Paths &P);
  void addGapReads(const Replay &Run, const State &S,
                   llvm::SmallVectorImpl<UnsetRead *> &Reads);
  void readOnHost(const ir::Instruction &I, const Paths &P);
  void copy(const Call &Event, Paths &P);
  void compute(const Call &Event, Paths &P);

  const Spaces &Places;
  const Launches &Kernels;
  KernelEvents &Seen;
  Spoilage Results;
  LibraryInputs Library;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_UNSETMEMORY_H
