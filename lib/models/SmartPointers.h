//===- SmartPointers.h - Objects that wrap a pointer ------------*- C++ -*-===//
//
// Each is modelled as just the pointer. They are read like containers, which is
// left to that model.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_SMARTPOINTERS_H
#define CUDALINT_MODELS_SMARTPOINTERS_H

#include "models/Heap.h"

namespace cudalint::models {

class SmartPointers final : public CudaModel {
public:
  SmartPointers(World &W, Spaces &Places, Heap &Buffers);

private:
  void describeCall(Call &Event, const Paths &P) override;
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;

  api::Family deleterOf(const Call &Event) const;
  void wrap(const Call &Own, const Call &Event, State &S);
  void releaseOwned(const Call &Own, const Call &Event, State &S);

  Spaces &Places;
  Heap &Buffers;
  const bool DefinesOperatorDelete;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_SMARTPOINTERS_H
