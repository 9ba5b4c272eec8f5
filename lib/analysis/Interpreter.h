//===- Interpreter.h - Runs the IR on abstract states -----------*- C++ -*-===//
//
// The paths that reach a point take each instruction together, so an event can
// say what holds on all of them. A call runs the callee in place. A loop runs
// once as it is, and then on states that cover the later iterations.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ANALYSIS_INTERPRETER_H
#define CUDALINT_ANALYSIS_INTERPRETER_H

#include "analysis/Analysis.h"
#include "analysis/LoopNest.h"
#include "analysis/Memory.h"

namespace cudalint::analysis {

class Interpreter {
public:
  Interpreter(Analysis &Result, Memory &Store, Budgets Limits)
      : Result(Result), M(Result.M), Make(Result.Make), Objects(Result.Objects),
        Uses(Result.Uses), Store(Store), Limits(Limits) {}

  /// Which of the Budgets an entry point gets.
  enum class Effort : uint8_t {
    /// That of a function that uses no CUDA.
    Plain,
    /// Enough for its own body, but not for its callees.
    Shallow,
    Full,
  };

  /// Runs \p F with unknown arguments. Returns false if it runs out of steps.
  bool runEntry(const ir::Function &F, const State &Start, Effort Granted);
  void runInitializer(const ir::Function &F, State &S);

private:
  /// One run of a function's body.
  struct Activation {
    const ir::Function &Function;
    const LoopNest &Nest;
    /// By block, the paths that wait to enter it, and those that come back.
    std::vector<Paths> Waiting, Returning;
    Paths Finished;
  };

  /// The kernel that is being run.
  struct Grid {
    std::array<const Term *, 12> Geometry;
    Id<Object> Shared;
    /// What device code names itself, and so is not the host's memory.
    llvm::DenseSet<Id<Object>> Own;
    llvm::SmallVector<Work::Use, 2> Uses;
    bool IsComplete = true;
    /// The choices that the host had made by the launch.
    size_t Choices = 0;
  };

  // Interpreter.cpp. Each returns false if it runs out of steps.
  bool runOutermost(const ir::Function &F, Paths &P,
                    Effort Granted = Effort::Full);
  bool runFunction(const ir::Function &F, Paths &P);
  bool runRegion(Activation &A, const LoopNest::Region &R, bool IsLoop);
  bool runLoop(Activation &A, const LoopNest::Region &Loop);
  bool runBlock(Activation &A, uint32_t Block);
  bool runsOnHostMemory(const State &S);
  void branch(Activation &A, uint32_t Block, State S);
  bool merge(Paths &Into, State S, bool Varies = false);
  const LoopNest &nestOf(const ir::Function &F);

  // Guesses.cpp
  /// Marks \p Unknown as the outcome of a test that the analysis cannot follow.
  Value selector(const Value &Unknown);
  bool hasSelector(const Term &Condition) const;
  void noteGuess(State &S, const Term &Condition, uint32_t Arm) const;
  /// Whether all the paths are here on one guess.
  static bool isGuessing(const Paths &P);

  // Instructions.cpp
  void execute(const ir::Instruction &I, Paths &P);
  Value evaluate(const ir::Instruction &I, State &S);
  Value addressOf(const ir::Instruction &I, State &S);
  Value offset(const ir::Instruction &I, State &S);
  Value binary(const ir::Instruction &I, Value Left, Value Right);
  Value pointerArithmetic(ir::Operator Op, const Value &Left,
                          const Value &Right);
  Value asCondition(const Value &V);
  void assign(State &S, const Value &Address, Id<ir::Type> T, Value Stored,
              Id<ir::Syntax> Source);
  void observe(const ir::Instruction &I, unsigned Position, bool Writes,
               Paths &P);
  void noteAccess(Access Event, const Paths &P);
  void noteKernelUse(const Access &Event, const State &S);
  void noteMissingPointer(const ir::Instruction &I, Paths &P);
  const Value &operand(const State &S, const ir::Instruction &I,
                       unsigned Position) const {
    return S.Registers[RegisterBase + I.Operands[Position]];
  }
  /// What all the paths know of an operand.
  Snapshot agreedOperand(const Paths &P, const ir::Instruction &I,
                         unsigned Position);
  const Term *termOf(const Value &V, unsigned Ordinal = 0) {
    return V.isInteger() ? V.Number : Store.unknownInteger(Ordinal).Number;
  }

  // Calls.cpp
  bool mayWait(const ir::CallSite &Site) const;
  void call(const ir::Instruction &I, Paths &P);
  const ir::Function *calleeOf(const ir::Instruction &I, Paths &P);
  bool isGivenCudaMemory(const ir::Instruction &I, const State &S) const;
  bool canEnter(const ir::Function &F) const;
  /// Returns false, and leaves \p P as it was, if the callee needs too many
  /// steps.
  bool enter(const ir::Function &F, const ir::Instruction &I, Paths &P);
  void bindParameters(const ir::Function &F, const ir::Instruction &I,
                      State &S);
  void bindUnknownParameters(const ir::Function &F, State &S);
  void callUnknown(const ir::Instruction &I, Paths &P);
  void forgetWhatCalleeReaches(const ir::Instruction &I, State &S);
  Value unknownResult(const ir::Instruction &I, State &S);

  // Launches.cpp
  void launch(const ir::Instruction &I, Paths &P);
  void measureGrid(const ir::Instruction &I, Paths &P, Grid &Shape);
  void noteThreadCount(const Launch &Event, const Grid &Shape);

  // LibraryCalls.cpp
  void callLibrary(const ir::Instruction &I, const api::BoundFunction &Api,
                   Paths &P);
  Call bindOperands(const ir::Instruction &I, const api::BoundFunction &Api,
                    State &S);
  void noteAccesses(const Call &Event, Paths &P);
  void notePrintedText(const Call &Event, Paths &P);
  void noteSizes(const Call &Event);
  std::optional<Value> applyEffect(const Call &Own, const Call &Event,
                                   State &S);
  Value allocate(const Call &Own, const Call &Event, State &S);
  Id<Object> newAllocation(const Call &Event);
  void transfer(const Call &Own, State &S);

  Value deviceAddress(const Call &Own);

  // Lifetimes.cpp
  void release(const Value &Pointer, const Call &Event, State &S);
  void releaseOwned(const Call &Own, const Call &Event, State &S);
  void resetDevice(const Call &Event, State &S);
  void reviveGraphMemory(State &S);
  api::Family deleterOf(const Call &Event);
  const Work *workOf(const Call &Event);
  bool isCertainlyAsync(const Call &Event) const;
  void synchronize(const Call &Own, State &S);

  // Containers.cpp
  std::optional<Value> applyHelper(const Call &Own, State &S);
  std::optional<Value> applyContainer(const Call &Own, const Call &Event,
                                      State &S);
  void resize(const Call &Own, const Call &Event, State &S);
  void append(const Call &Own, const Call &Event, State &S);
  Value storageOf(const Call &Own, const Call &Event, State &S);
  const Term *lengthOf(const Call &Own, State &S);
  Id<ir::Type> elementOf(const Call &Own) const;
  Value valueOf(const Call &Own, const Operand &Given, State &S);
  Value scratch(const ir::Instruction &I, State &S);

  Analysis &Result;
  const ir::Module &M;
  Terms &Make;
  Table<Object> &Objects;
  Evidence &Uses;
  Memory &Store;
  const Budgets Limits;

  const Frame *Current = nullptr;
  Grid *Kernel = nullptr;
  size_t RegisterBase = 0;
  uint64_t Steps = 0;
  /// The steps at which the current function is abandoned, and at which it has
  /// none left for calls.
  uint64_t Deadline = 0;
  uint64_t CallDeadline = 0;
  llvm::DenseSet<const Polynomial *> Selectors;
  /// For a function that ran out of steps, how many it had.
  llvm::DenseMap<const ir::Function *, uint64_t> TooCostly;
  llvm::DenseMap<const ir::Function *, std::unique_ptr<LoopNest>> Nests;
  /// The object of a string literal, or the one that holds a call's result.
  llvm::DenseMap<const ir::Instruction *, Id<Object>> OwnObjects;
};

} // namespace cudalint::analysis

#endif // CUDALINT_ANALYSIS_INTERPRETER_H
