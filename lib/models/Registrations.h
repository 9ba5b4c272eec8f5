//===- Registrations.h - Host memory that is surely pinned ------*- C++ -*-===//
//
// Code out of sight may unregister anything.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_REGISTRATIONS_H
#define CUDALINT_MODELS_REGISTRATIONS_H

#include "models/CudaModel.h"

namespace cudalint::models {

class Registrations final : public CudaModel {
public:
  using CudaModel::CudaModel;

private:
  void onCall(const Call &Event, Paths &P) override;
  void onUnseenCode(const ir::Instruction &I, State &S,
                    bool RunsOurCode) override;
  void joinPaths(Facts &Into, const Facts &From) override;

  void observe(const Call &Event, const Value &Pointer, const Paths &P);
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_REGISTRATIONS_H
