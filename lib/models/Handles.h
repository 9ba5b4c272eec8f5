//===- Handles.h - Streams, events and library handles ----------*- C++ -*-===//
//
// A handle points to an object of its own, which holds its one setting.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_HANDLES_H
#define CUDALINT_MODELS_HANDLES_H

#include "models/Heap.h"

namespace cudalint::models {

class Handles final : public CudaModel {
public:
  Handles(World &W, Heap &Buffers) : CudaModel(W), Buffers(Buffers) {}

private:
  void describeCall(Call &Event, const Paths &P) override;
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;

  Heap &Buffers;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_HANDLES_H
