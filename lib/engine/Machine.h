//===- Machine.h - What the parts of a run share ----------------*- C++ -*-===//
//
// The engine runs the IR on abstract states. The paths that reach a point take
// each instruction together, so a model can say what holds on all of them.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ENGINE_MACHINE_H
#define CUDALINT_ENGINE_MACHINE_H

#include "engine/Budget.h"
#include "engine/CallGraph.h"
#include "engine/LoopNest.h"
#include "engine/Memory.h"

namespace cudalint::engine {

/// A call that was taken for an unknown one, and is still to be run for its own
/// sake.
struct Postponed {
  const ir::Function *Callee;
  Site Caller;
  /// With the parameters bound.
  Paths Start;
};

class Machine {
public:
  Machine(const ir::Module &M, const CallGraph &Graph, Writers Unwritten,
          Budgets Limits)
      : M(M), Graph(Graph), Limits(Limits), Written(std::move(Unwritten)),
        Store(M, Make, Objects, Written, Models), Steps(this->Limits) {}
  Machine(const Machine &) = delete;

  /// \p New must outlive the run.
  void add(Model &New);
  const ModelList<Model> &observersOf(ir::Opcode Op) const {
    return ByOpcode[llvm::to_underlying(Op)];
  }

  /// \p I in the function that is running.
  Site site(const ir::Instruction &I) const { return {Current, &I}; }
  const Value &result(const State &S, ir::Register Of) const {
    return S.Registers[RegisterBase + Of];
  }
  const Value &operand(const State &S, const ir::Instruction &I,
                       unsigned Position) const {
    return result(S, I.Operands[Position]);
  }
  /// The integer, or an unknown; \p Ordinal tells apart those of one tick.
  const Term *termOf(const Value &V, unsigned Ordinal = 0) {
    return V.isInteger() ? V.Number : Store.unknownInteger(Ordinal).Number;
  }
  /// The one object that belongs to \p I, which is \p Row at first.
  Id<Object> objectOf(const ir::Instruction &I, Object Row);
  const LoopNest &nestOf(const ir::Function &F);

  const ir::Module &M;
  const CallGraph &Graph;
  const Budgets Limits;
  ModelList<Model> Models;
  Terms Make;
  Table<Object> Objects;
  Writers Written;
  Memory Store;
  StepCounter Steps;
  std::deque<Frame> Frames;
  const Frame *Current = nullptr;
  /// The paths that an exception has taken out of the last instruction.
  Paths Thrown;
  std::deque<Postponed> Backlog;
  llvm::DenseSet<const ir::Instruction *> EverPostponed;
  /// The product of the rounds of the loops that are being run exactly.
  unsigned Unrolling = 1;
  /// The time at which the outermost loop that is running began.
  uint64_t LoopStart = UINT64_MAX;
  /// How many paths have thrown or ended the program, of their own accord.
  uint64_t Stops = 0;
  /// Whether a path ends at a branch that it cannot decide.
  bool NeedsCertainty = false;
  /// What to add to a register of the current block to find it in a State.
  ptrdiff_t RegisterBase = 0;

private:
  std::array<ModelList<Model>, 1 << (8 * sizeof(ir::Opcode))> ByOpcode;
  llvm::DenseMap<const ir::Function *, std::unique_ptr<LoopNest>> Nests;
  llvm::DenseMap<const ir::Instruction *, Id<Object>> OwnObjects;
};

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_MACHINE_H
