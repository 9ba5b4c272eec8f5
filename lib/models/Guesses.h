//===- Guesses.h - Arms that a caller may have ruled out --------*- C++ -*-===//
//
// In `copy(p, "cpu")` the string says what the pointer is. The analysis keeps
// no strings, so it runs both arms, but must not blame the caller's pointer in
// either. What is wrong for every caller is still found, when the callee runs
// as an entry point.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_GUESSES_H
#define CUDALINT_MODELS_GUESSES_H

#include "models/CudaModel.h"

namespace cudalint::models {

/// Whether all the paths are here on one guess.
bool isGuessing(const Paths &P);

class Guesses final : public CudaModel {
public:
  explicit Guesses(World &W)
      : CudaModel(W, {ir::Opcode::DynamicCast, ir::Opcode::Binary}) {}

private:
  void after(const ir::Instruction &I, State &S, Value &Result) override;
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;
  void onBranch(State &S, const Term &Condition, uint32_t Arm) override;
  void onReturn(State &S) override;
  void joinPaths(Facts &Into, const Facts &From) override;

  /// Marks \p Unknown as the outcome of a test that the analysis cannot follow.
  Value selector(const Value &Unknown);

  llvm::DenseSet<const Polynomial *> Selectors;
  /// Those that ask where a pointer lies, which no caller is needed to decide.
  llvm::DenseSet<const Polynomial *> AddressTests;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_GUESSES_H
