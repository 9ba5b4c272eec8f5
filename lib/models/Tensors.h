//===- Tensors.h - PyTorch's tensors ----------------------------*- C++ -*-===//
//
// A tensor, and an accessor, is modelled as a pointer to its elements. Its
// shape is a fact about those, until code out of sight is given the tensor.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_TENSORS_H
#define CUDALINT_MODELS_TENSORS_H

#include "models/CudaModel.h"
#include "models/Heap.h"
#include "models/TensorOptions.h"

namespace cudalint::models {

/// The elements of the tensor that an entry point is returning, if it is.
Value returnedTensor(engine::Machine &E, State &S);

class Tensors final : public CudaModel {
public:
  /// It takes over `is_cuda`, so it must be added before LibraryCalls.
  Tensors(World &W, Spaces &Places, Heap &Buffers)
      : CudaModel(W, ir::Opcode::Call), Places(Places), Buffers(Buffers),
        Options(W, Places) {}

private:
  bool execute(const ir::Instruction &I, Paths &P) override;
  void describeCall(Call &Event, const Paths &P) override;
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;
  void beforeUnknownCall(const ir::Instruction &I, Paths &P) override;
  void onReturn(State &S) override;
  bool joinObjects(Facts &Into, const Facts &From) override;

  Value elementsOf(const ir::Instruction &I, State &S);
  Value adopt(const ir::Instruction &I, api::Space In, State &S);
  const Term *lengthOf(const Value &Elements, State &S);
  const Term *dimensionOf(const Value &Elements, std::optional<int64_t> Axis,
                          State &S);
  llvm::SmallVector<const Term *, 4> givenShape(const ir::Instruction &I,
                                                State &S);
  const Term *unknownSize(const ir::Instruction &I);
  Value make(const Call &Event, State &S);
  Value convert(const Call &Event, State &S);
  Value data(const ir::Instruction &I, State &S);
  Value share(const Call &Own, State &S);

  Spaces &Places;
  Heap &Buffers;
  TensorOptions Options;
  llvm::DenseMap<Id<Object>, const Call *> Borrowers;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_TENSORS_H
