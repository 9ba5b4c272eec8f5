//===- Budget.cpp - How much work an entry point gets ---------------------===//

#include "engine/Budget.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::engine {

/// Accessors are followed even when the budget for calls is spent.
static constexpr uint64_t MinCallSteps = 300;

void StepCounter::startEntry(Effort Granted) {
  Deadline = Steps +
             (Granted == Effort::Plain ? Limits.PlainSteps : Limits.EntrySteps);
  CallDeadline = Steps + (Granted == Effort::Full    ? Limits.CallSteps
                          : Granted == Effort::Inner ? Limits.InnerCallSteps
                                                     : 0);
}

bool StepCounter::runApart(uint64_t Allowance, llvm::function_ref<bool()> Run) {
  const llvm::SaveAndRestore OwnSteps(Steps);
  const llvm::SaveAndRestore OwnDeadline(Deadline, Steps + Allowance);
  const llvm::SaveAndRestore OwnCallDeadline(CallDeadline, Deadline);
  return Run();
}

bool StepCounter::attempt(const ir::Function &Callee, bool IsPlain,
                          llvm::function_ref<bool()> Run) {
  uint64_t Allowance = std::max(
      MinCallSteps, CallDeadline > Steps ? (CallDeadline - Steps) / 2 : 0);
  if (IsPlain)
    Allowance = std::min(Allowance, Limits.PlainSteps);
  if (Allowance <= TooCostly.lookup(&Callee))
    return false;
  const llvm::SaveAndRestore OwnDeadline(Deadline,
                                         std::min(Deadline, Steps + Allowance));
  const llvm::SaveAndRestore OwnCallDeadline(CallDeadline, Deadline);
  if (Run())
    return true;
  TooCostly[&Callee] = Allowance;
  return false;
}

} // namespace cudalint::engine
