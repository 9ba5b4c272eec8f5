//===- Retention.h - Keeps the terms that events refer to -------*- C++ -*-===//

#ifndef CUDALINT_MODELS_RETENTION_H
#define CUDALINT_MODELS_RETENTION_H

#include "models/CudaModel.h"

namespace cudalint::models {

class Retention final : public CudaModel {
public:
  using CudaModel::CudaModel;

private:
  void onEntryEnd() override;

  template <typename T> void keepNew(const std::deque<T> &All, size_t &Done);
  void keep(const Snapshot &Pointer);
  void keep(const Work::Use &Use);
  void keep(const Work &Event);
  void keep(const Access &Event) { keep(Event.Pointer); }
  void keep(const Call &Event);
  void keep(const Launch &Event);
  void keep(const Step &Event);

  /// How many events of each kind earlier entry points have left.
  size_t Works = 0, Accesses = 0, Calls = 0, Launches = 0, Steps = 0,
         AccessesOnOnePath = 0, CallsOnOnePath = 0;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_RETENTION_H
