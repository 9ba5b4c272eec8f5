//===- LibraryInputs.h - The buffers that a library works on ----*- C++ -*-===//
//
// They are among a call's arguments, or in the descriptors that it is given.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_LIBRARYINPUTS_H
#define CUDALINT_MODELS_LIBRARYINPUTS_H

#include "models/CudaModel.h"

namespace cudalint::models {

class LibraryInputs final : public CudaModel {
public:
  using CudaModel::CudaModel;
  using Operands = llvm::SmallVector<const Operand *>;

  /// Those that the call surely reads. That of a descriptor is an operand of
  /// the call that made it.
  Operands inputsOf(const Call &Event, State &S);
  Operands outputsOf(const Call &Event, const State &S) const;

private:
  void onCall(const Call &Event, Paths &P) override;
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;
  void onEntryEnd() override { Descriptors.clear(); }

  bool hasEmptyDimension(const Call &Event, const State &S) const;
  bool hasEmptyRange(const Call &Event, const State &S) const;
  void addDescribed(const Call &Event, const State &S, bool AreReadOnly,
                    Operands &Into) const;

  /// By descriptor, the call that made it.
  llvm::DenseMap<Id<Object>, const Call *> Descriptors;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_LIBRARYINPUTS_H
