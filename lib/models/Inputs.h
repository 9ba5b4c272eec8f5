//===- Inputs.h - Numbers that come from outside ----------------*- C++ -*-===//
//
// What a program parses is an input, which a witness may choose. Where the text
// is, or may be, a literal, that gives the input's value in the default run.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_INPUTS_H
#define CUDALINT_MODELS_INPUTS_H

#include "models/CudaModel.h"

namespace cudalint::models {

class Inputs final : public CudaModel {
public:
  using CudaModel::CudaModel;

private:
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;

  llvm::StringRef defaultTextOf(const Value &Source, const State &S) const;
  void hold(const Value &Holder, llvm::StringRef Text, State &S);
  Value takeNumber(llvm::StringRef &Text, Id<ir::Type> T, unsigned Ordinal = 0);
  Value parse(const Call &Own, State &S);
  Value scan(const Call &Own, State &S);
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_INPUTS_H
