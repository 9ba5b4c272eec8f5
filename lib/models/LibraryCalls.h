//===- LibraryCalls.h - Calls that the tables describe ----------*- C++ -*-===//
//
// Binds the arguments to their roles and records the event. What the call does
// is left to the models that know its Effect.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_LIBRARYCALLS_H
#define CUDALINT_MODELS_LIBRARYCALLS_H

#include "models/Heap.h"

namespace cudalint::models {

class LibraryCalls final : public CudaModel {
public:
  LibraryCalls(World &W, const Spaces &Places, const Heap &Buffers)
      : CudaModel(W, ir::Opcode::Call), Places(Places), Buffers(Buffers) {}

private:
  bool execute(const ir::Instruction &I, Paths &P) override;

  Value valueFor(const ir::Instruction &I, const api::Binding &Bound, State &S);
  Operand bind(const ir::Instruction &I, const api::Function &Row,
               const api::Binding &Bound, State &S);
  llvm::SmallVector<api::Role, 2> intactResults(const State &S,
                                                Id<Object> Buffer);
  void join(Operand &Agreed, const Operand &Other) const;
  void recordDissent(llvm::ArrayRef<Call> OnEachPath, const Paths &P);
  std::optional<State> fail(const Call &Own, const State &S);
  void onEntryEnd() override { Failures.clear(); }
  void runOpaquely(const Call &Own, State &S);
  Value apply(const Call &Own, const Call &Event, State &S);

  const Spaces &Places;
  const Heap &Buffers;
  /// How often each call has been made to fail in this entry point.
  llvm::DenseMap<const ir::Instruction *, unsigned> Failures;
};

/// The argument that an operand comes from.
const ir::Argument &argumentOf(const ir::Module &M, const Call &Event,
                               const Operand &Given);

/// What an argument holds, however it is passed.
Value heldBy(engine::Machine &E, const Call &Own, const Operand &Given,
             State &S);

} // namespace cudalint::models

#endif // CUDALINT_MODELS_LIBRARYCALLS_H
