//===- PitchedMemory.h - Steps through pitched memory -----------*- C++ -*-===//

#ifndef CUDALINT_MODELS_PITCHEDMEMORY_H
#define CUDALINT_MODELS_PITCHEDMEMORY_H

#include "models/Heap.h"

namespace cudalint::models {

/// The end of the last \p Element that \p Pointer can reach, or null.
const Polynomial *reachOf(engine::Machine &E, const State &S,
                          const Value &Pointer, Id<ir::Type> Element);

class PitchedMemory final : public CudaModel {
public:
  PitchedMemory(World &W, const Spaces &Places, const Heap &Buffers)
      : CudaModel(W, ir::Opcode::Offset), Places(Places), Buffers(Buffers) {}

private:
  void after(const ir::Instruction &I, State &S, Value &Result) override;

  const Spaces &Places;
  const Heap &Buffers;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_PITCHEDMEMORY_H
