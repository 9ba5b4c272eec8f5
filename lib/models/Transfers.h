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

  Value deviceAddress(const Call &Own);
  void transfer(const Call &Own, State &S);

  Spaces &Places;
  const Heap &Buffers;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_TRANSFERS_H
