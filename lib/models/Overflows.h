//===- Overflows.h - Sizes that wrap on their way to memory -----*- C++ -*-===//
//
// A kernel's own indices are left to the replay, unless buffers may be large.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_OVERFLOWS_H
#define CUDALINT_MODELS_OVERFLOWS_H

#include "models/KernelEvents.h"
#include "models/Spaces.h"

namespace cudalint::models {

class Overflows final : public CudaModel {
public:
  /// With \p AssumesLargeBuffers, any narrow product of unknown sizes counts.
  Overflows(World &W, const Spaces &Places, KernelEvents &Seen,
            bool AssumesLargeBuffers)
      : CudaModel(W, ir::Opcode::Offset), Places(Places), Seen(Seen),
        AssumesLargeBuffers(AssumesLargeBuffers) {}

private:
  void after(const ir::Instruction &I, State &S, Value &Result) override;
  void onCall(const Call &Event, Paths &P) override;
  void beforeUnknownCall(const ir::Instruction &I, Paths &P) override;
  void onLaunch(const Launch &Event, Paths &P) override;
  void examine(Site Where, const Term &Size, const State &S);

  const Spaces &Places;
  KernelEvents &Seen;
  const bool AssumesLargeBuffers;
  llvm::DenseSet<Id<ir::Syntax>> Recorded;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_OVERFLOWS_H
