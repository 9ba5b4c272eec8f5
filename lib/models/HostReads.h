//===- HostReads.h - The elements that the host surely uses -----*- C++ -*-===//
//
// Loops over a result often leave its border or its padding out, or drop what
// they compute from it. So one bad element matters only if a load surely gets
// to it, and its value goes at once into a test, a sum or the output.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_HOSTREADS_H
#define CUDALINT_MODELS_HOSTREADS_H

#include "device/Stripes.h"
#include "models/CudaModel.h"

namespace cudalint::models {

class HostReads final : public CudaModel {
public:
  using CudaModel::CudaModel;

  /// The bytes that \p Load uses through \p Address, in this round or in those
  /// that it stands for, on every run that has taken \p Since. Its Width is
  /// that of an element.
  std::optional<device::Stripe> bytesUsedBy(const ir::Instruction &Load,
                                            const Value &Address,
                                            const State &S,
                                            const symbolic::Path *Since);

private:
  /// The exact rounds of a loop that a load has seen so far.
  struct Sweep {
    /// False if its first round may not get there.
    bool IsSure;
    int64_t Last;
    int64_t Step = 0;
  };

  /// Only a second exact round shows the step.
  bool isBusy(const State &, uint64_t Since) override {
    return LastRead > Since;
  }
  void onEntryEnd() override { Sweeps.clear(); }

  std::optional<device::Stripe> laterRounds(const Sweep &Known,
                                            const Term &Offset, int64_t Size,
                                            const State &S,
                                            const symbolic::Path *Since);

  llvm::DenseMap<std::tuple<const Frame *, const ir::Instruction *, Id<Object>>,
                 Sweep>
      Sweeps;
  uint64_t LastRead = 0;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_HOSTREADS_H
