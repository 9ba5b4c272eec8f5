//===- Callbacks.h - The user's code that a library calls -------*- C++ -*-===//
//
// What a `std::function` holds, the body of a thread, and the destructor of
// what a `unique_ptr` owns. A `std::function` is modelled as the function,
// followed by a pointer to a copy of its closure.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_CALLBACKS_H
#define CUDALINT_MODELS_CALLBACKS_H

#include "models/CudaModel.h"

namespace cudalint::models {

class Callbacks final : public CudaModel {
public:
  explicit Callbacks(World &W) : CudaModel(W, ir::Opcode::Call) {}

private:
  /// A function, and the object that it is called on, if any.
  struct Callable {
    const ir::Function *Function = nullptr;
    Value Closure;
  };

  bool execute(const ir::Instruction &I, Paths &P) override;
  Callable callableAt(const ir::Instruction &I, unsigned Position, State &S);
  llvm::SmallVector<Value> argumentsFor(const Callable &Callee,
                                        const ir::Instruction &I,
                                        unsigned First, State &S);
  bool bind(const ir::Instruction &I, Paths &P);
  bool invoke(const ir::Instruction &I, Paths &P);
  void spawn(const ir::Instruction &I, const Paths &P);
  void destroyOwned(const ir::Instruction &I, Paths &P);
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_CALLBACKS_H
