//===- Model.h - What the engine tells and asks -----------------*- C++ -*-===//
//
// The engine runs control flow, calls and memory. All that is particular to a
// platform or a library is a model: it observes the run, keeps its own Facts in
// the states, and joins them where paths meet.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ENGINE_MODEL_H
#define CUDALINT_ENGINE_MODEL_H

#include "engine/Frame.h"
#include "engine/State.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::engine {

class Model {
public:
  /// \p Observed are the instructions for which execute, before and after run.
  explicit Model(llvm::ArrayRef<ir::Opcode> Observed = {})
      : Observed(Observed) {}
  virtual ~Model() = default;

  const llvm::SmallVector<ir::Opcode> Observed;

  /// \name Instructions
  /// @{

  /// Returns true if the model has run the instruction, and given each path a
  /// register for its result.
  virtual bool execute(const ir::Instruction &, Paths &) { return false; }
  virtual void before(const ir::Instruction &, Paths &) {}
  /// Runs for each path, and may change the result. It does not run for calls.
  virtual void after(const ir::Instruction &, State &, Value & /*Result*/) {}
  /// A named integer variable is given a value.
  virtual void onAssign(Id<ir::Variable>, const Term &) {}
  /// @}

  /// \name Control flow
  /// @{

  /// The path takes an arm of a branch that it could not decide.
  virtual void onBranch(State &, const Term & /*Condition*/, uint32_t /*Arm*/) {
  }
  /// The path goes from one block of the current function to another.
  virtual void onJump(State &, uint32_t /*From*/, uint32_t /*To*/) {}
  virtual bool mayUnroll() { return true; }
  /// The path leaves the current function.
  virtual void onReturn(State &) {}
  /// Whether code that ran after the time \p Since has left something under way
  /// that the code to come may run into. A loop that does so is taken to be
  /// entered, and its second round runs exactly.
  virtual bool isBusy(const State &, uint64_t /*Since*/) { return false; }
  /// Whether the rounds of a loop that began at the time \p Since do things
  /// that its first rounds do not show.
  virtual bool hasUnlikeRounds(uint64_t /*Since*/) { return false; }
  /// Whether a loop that began at the time \p Since should also be run with its
  /// last counter.
  virtual bool wantsLastRound(uint64_t /*Since*/) { return false; }
  /// @}

  /// \name Calls
  /// @{

  virtual bool wantsEntry(const ir::Function &) { return true; }
  /// An entry point has ended. The terms that it made are released next, but
  /// for those that someone has told Terms to keep.
  virtual void onEntryEnd() {}
  /// An entry point is given an unknown value for a parameter.
  virtual void onParameter(const ir::Function &, unsigned /*Position*/,
                           const Value &) {}
  virtual bool mayEnter(const ir::Function &) { return true; }
  /// Whether a virtual call may be resolved through \p Table.
  virtual bool mayDispatch(const ir::Instruction &, const Value & /*Table*/) {
    return true;
  }
  /// Whether the call deserves a full budget, although the call graph says
  /// that its callee is of no interest.
  virtual bool caresAbout(const ir::Instruction &, const State &) {
    return false;
  }
  /// Whether a call that a budget keeps the engine out of must be made up for,
  /// once the entry point has ended.
  virtual bool mustFollow(const ir::Instruction &, const State &) {
    return false;
  }
  /// These two surround a call that the engine does not follow.
  virtual void beforeUnknownCall(const ir::Instruction &, Paths &) {}
  virtual void afterUnknownCall(const ir::Instruction &, Paths &) {}
  /// Code out of sight has run with the call's arguments. With \p RunsOurCode,
  /// it may have called any of the user's functions.
  virtual void onUnseenCode(const ir::Instruction &, State &,
                            bool /*RunsOurCode*/) {}
  /// @}

  /// \name Objects
  /// @{

  /// A variable is met for the first time.
  virtual void onVariable(Id<Object>, const ir::Variable &) {}
  /// A new object stands for either of two others.
  virtual void onSummary(Id<Object> /*Summary*/, Id<Object>, Id<Object>) {}
  /// Whether the model treats the two objects in the same way.
  virtual bool areAlike(Id<Object>, Id<Object>) { return true; }
  /// Whether the numbers in the object often change out of sight.
  virtual bool changesUnseen(Id<Object>) { return false; }
  /// Whether to analyse again the functions that read a member or a global,
  /// knowing that it only ever points to one of \p Targets.
  virtual bool wantsInvariant(Id<ir::Variable>,
                              llvm::ArrayRef<Id<Object>> /*Targets*/) {
    return false;
  }
  /// @}

  /// \name Where paths meet
  /// @{

  /// Whether a join would lose something important that one path knows of an
  /// object. \p Other is null if the other path knows nothing of it.
  virtual bool keepsApart(Id<Object>, const Contents & /*Own*/,
                          const Contents * /*Other*/) {
    return false;
  }
  /// Whether a round of a loop changed an object so that widening would hide
  /// what the next round meets.
  virtual bool needsExactRound(const Contents & /*Before*/,
                               const Contents & /*After*/) {
    return false;
  }
  /// Widens the model's facts about a path.
  virtual void joinPaths(Facts & /*Into*/, const Facts & /*From*/) {}
  /// Widens its facts about an object. Returns whether a loop must run again.
  virtual bool joinObjects(Facts & /*Into*/, const Facts & /*From*/) {
    return false;
  }
  /// @}
};

/// Models of the kind \p ModelT, which hear of things in the order in which
/// they were added.
template <typename ModelT> class ModelList {
public:
  void add(ModelT &New) { All.push_back(&New); }
  auto begin() const { return All.begin(); }
  auto end() const { return All.end(); }

  template <typename HookT, typename... Ts>
  void tell(HookT Hook, Ts &&...Arguments) const {
    for (ModelT *Each : All)
      (Each->*Hook)(Arguments...);
  }
  /// Stops at the first model that says yes.
  template <typename HookT, typename... Ts>
  bool any(HookT Hook, Ts &&...Arguments) const {
    return llvm::any_of(
        All, [&](ModelT *Each) { return (Each->*Hook)(Arguments...); });
  }
  /// Stops at the first model that says no.
  template <typename HookT, typename... Ts>
  bool all(HookT Hook, Ts &&...Arguments) const {
    return llvm::all_of(
        All, [&](ModelT *Each) { return (Each->*Hook)(Arguments...); });
  }

private:
  llvm::SmallVector<ModelT *, 0> All;
};

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_MODEL_H
