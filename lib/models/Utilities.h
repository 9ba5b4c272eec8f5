//===- Utilities.h - Small functions of the libraries -----------*- C++ -*-===//
//
// Those that only compute or move values, such as `std::min` and `std::swap`.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_UTILITIES_H
#define CUDALINT_MODELS_UTILITIES_H

#include "models/CudaModel.h"

namespace cudalint::models {

class Utilities final : public CudaModel {
public:
  explicit Utilities(World &W) : CudaModel(W) {}

private:
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;

  Value construct(const ir::Instruction &I, State &S);
  void swap(const Call &Own, State &S);
  std::optional<Value> exchange(const Call &Own, State &S);
  std::optional<Value> compare(const Call &Own, ir::Operator Op, State &S);
  std::optional<Value> calculate(const Call &Own, ir::Operator Op, State &S);
  Value textLength(const Call &Own, State &S);
  Value scratch(const ir::Instruction &I, State &S);
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_UTILITIES_H
