//===- Precautions.h - Signs that the host has thought of a case -*- C++
//-*-===//
//
// Host code often rules out a fault by means that the analysis cannot evaluate.
// That it takes the trouble is enough to leave the fault unreported.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_PRECAUTIONS_H
#define CUDALINT_MODELS_PRECAUTIONS_H

#include "models/CudaModel.h"
#include "models/KernelEvents.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::models {

class Precautions final : public CudaModel {
public:
  Precautions(World &W, KernelEvents &Seen)
      : CudaModel(W, ir::Opcode::Binary), Seen(Seen) {}

  /// Whether the host has looked at the low bits of an address in the buffer.
  bool testsAlignmentOf(Id<Object> Buffer) const {
    return Aligned.contains(Buffer);
  }
  /// Whether code out of sight may have refused some values of the symbol.
  bool mayHaveVetted(const Term *Symbol) const {
    return Vetted.contains(Symbol);
  }

private:
  void after(const ir::Instruction &I, State &S, Value &Result) override;
  void beforeUnknownCall(const ir::Instruction &I, Paths &P) override;
  void onEntryEnd() override;

  KernelEvents &Seen;
  /// The shapes of earlier entry points.
  size_t Retired = 0;
  llvm::DenseSet<Id<Object>> Aligned;
  llvm::DenseSet<const Term *> Vetted;
  /// The numbers that are split into whole blocks and a rest.
  llvm::DenseSet<const Polynomial *> Split;
};

/// Whether a branch of the path compares \p Number with something unknown.
bool isCompared(const Term &Number, const State &S);

/// Whether the path limits some unknown in \p Number.
bool isBounded(const Term &Number, const State &S, Terms &Make);

} // namespace cudalint::models

#endif // CUDALINT_MODELS_PRECAUTIONS_H
