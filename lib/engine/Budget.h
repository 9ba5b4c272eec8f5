//===- Budget.h - How much work an entry point gets -------------*- C++ -*-===//
//
// Work is counted in steps, one for each instruction and path, so that results
// are the same on every machine.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ENGINE_BUDGET_H
#define CUDALINT_ENGINE_BUDGET_H

#include "ir/Module.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudalint::engine {

struct Budgets {
  /// For the calls of one entry point. A call gets half of what is left, and is
  /// unknown if it needs more.
  uint64_t CallSteps = 300'000;
  /// The same, for an entry point that also runs within its callers.
  uint64_t InnerCallSteps = 60'000;
  /// For a function of no interest to the models. It only supplies values and
  /// evidence.
  uint64_t PlainSteps = 8'000;
  /// For an entry point itself, which is abandoned past it.
  uint64_t EntrySteps = 20'000'000;
  /// Further instantiations of a template would mostly repeat these, so as
  /// entry points they follow only short calls.
  unsigned FullInstantiations = 8;
  /// Of those that a model starts, a run takes this many in all, and leaves the
  /// rest to other runs.
  unsigned SurplusInstantiations = 512;
  unsigned CallDepth = 32;
  /// For the paths that are kept apart at one point.
  unsigned PathCount = 4;
  /// The same for the paths on which something failed. Such a path ends once it
  /// has met the others this often, since the program then no longer acts on
  /// the failure.
  unsigned FailedPathCount = 2;
  unsigned FailedPathMeetings = 12;
  /// For the runs of one function that are active at once.
  unsigned Recursion = 4;
  /// A loop with a known count of up to this many rounds runs each of them
  /// exactly.
  unsigned ExactRounds = 8;
  /// The same, for one that only computes with local numbers.
  unsigned ExactScalarRounds = 64;
  /// Each loop multiplies the runs of its body. One that lies deeper than this
  /// in its function goes on from the states of its last run instead. Where a
  /// model allows no unrolling, every inner loop does.
  unsigned LoopDepth = 6;
};

/// Which of the Budgets an entry point gets.
enum class Effort : uint8_t {
  /// That of a function of no interest.
  Plain,
  /// Enough for its own body, but not for its callees.
  Shallow,
  /// That of a function that also runs within its callers.
  Inner,
  Full,
};

class StepCounter {
public:
  explicit StepCounter(const Budgets &Limits) : Limits(Limits) {}

  void startEntry(Effort Granted);
  /// Returns false if the current function has run out of steps.
  bool spend(uint64_t Count) { return (Steps += Count) <= Deadline; }
  /// Gives \p Run a share of the steps that are left for calls, unless \p
  /// Callee is known to need more. Returns whether it ran and finished.
  bool attempt(const ir::Function &Callee, bool IsPlain,
               llvm::function_ref<bool()> Run);

  /// Gives \p Run steps of its own, which the current function does not pay
  /// for.
  bool runApart(uint64_t Allowance, llvm::function_ref<bool()> Run);
  uint64_t spent() const { return Steps; }
  /// The steps that the current function can spare.
  uint64_t spare() const {
    return std::max(std::min(Deadline, CallDeadline), Steps) - Steps;
  }

private:
  const Budgets &Limits;
  uint64_t Steps = 0;
  /// The steps at which the current function is abandoned, and at which it has
  /// none left for calls.
  uint64_t Deadline = 0;
  uint64_t CallDeadline = 0;
  /// For a function that ran out of steps, how many it had.
  llvm::DenseMap<const ir::Function *, uint64_t> TooCostly;
};

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_BUDGET_H
