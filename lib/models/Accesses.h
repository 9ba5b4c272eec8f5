//===- Accesses.h - Reads and writes through pointers -----------*- C++ -*-===//
//
// Finds them in instructions and in calls, announces them, and records those
// that could be mistakes.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_ACCESSES_H
#define CUDALINT_MODELS_ACCESSES_H

#include "models/Launches.h"

namespace cudalint::models {

class Accesses final : public CudaModel {
public:
  Accesses(World &W, const Spaces &Places, const Heap &Buffers,
           const Launches &Kernels);

private:
  void before(const ir::Instruction &I, Paths &P) override;
  void onCall(const Call &Event, Paths &P) override;
  void beforeUnknownCall(const ir::Instruction &I, Paths &P) override;
  bool mayDispatch(const ir::Instruction &I, const Value &Table) override;

  void observe(const ir::Instruction &I, unsigned Position, bool Writes,
               const Paths &P);
  void observeMissingPointer(const ir::Instruction &I, const Paths &P);
  void observeFormatted(const Call &Event, const Paths &P);
  void note(Access Event, const Paths &P);
  void noteDissent(Access Event, unsigned Position, const Paths &P);
  bool couldBeMistake(const Access &Event, const Paths &P) const;

  const Spaces &Places;
  const Heap &Buffers;
  const Launches &Kernels;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_ACCESSES_H
