//===- Containers.h - Containers and their iterators ------------*- C++ -*-===//
//
// Whatever its real layout, a container is modelled as a pointer followed by a
// length, and an iterator as just the pointer.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_CONTAINERS_H
#define CUDALINT_MODELS_CONTAINERS_H

#include "models/Heap.h"

namespace cudalint::models {

/// The type of the elements of the call's Self operand.
Id<ir::Type> elementOfContainer(const ir::Module &M, const Call &Event);

class Containers final : public CudaModel {
public:
  Containers(World &W, Spaces &Places, Heap &Buffers)
      : CudaModel(W), Places(Places), Buffers(Buffers) {}

private:
  void describeCall(Call &Event, const Paths &P) override;
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;

  Value storageOf(const Call &Own, const Call &Event, State &S);
  Value alignInTable(Value Place) const;
  Value elementAt(const Call &Own, const Call &Event, const Term *Index,
                  State &S);
  const Term *lengthOf(const Call &Own, State &S);
  void setLength(const Call &Own, const Term *Length, State &S);
  void releaseIfOutgrown(const Call &Own, const Call &Event, const Term &Wanted,
                         State &S);
  void resize(const Call &Own, const Call &Event, State &S);
  void append(const Call &Own, const Call &Event, State &S);

  Spaces &Places;
  Heap &Buffers;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_CONTAINERS_H
