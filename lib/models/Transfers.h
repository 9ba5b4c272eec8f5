//===- Transfers.h - Copies, memsets and symbols ----------------*- C++ -*-===//

#ifndef CUDALINT_MODELS_TRANSFERS_H
#define CUDALINT_MODELS_TRANSFERS_H

#include "models/Heap.h"

namespace cudalint::models {

class Transfers final : public CudaModel {
public:
  Transfers(World &W, Spaces &Places, const Heap &Buffers)
      : CudaModel(W), Places(Places), Buffers(Buffers) {}

private:
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;

  void onCall(const Call &Event, Paths &P) override;
  void onLaunch(const Launch &Event, Paths &P) override;
  bool wantsLastRound(uint64_t Since) override { return LastSlice > Since; }

  Value deviceAddress(const Call &Own);
  void transfer(const Call &Own, State &S);

  Spaces &Places;
  const Heap &Buffers;
  /// When CUDA was last given a part of a buffer that a counter picks.
  uint64_t LastSlice = 0;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_TRANSFERS_H
