//===- Analysis.cpp - Analyses a module -----------------------------------===//

#include "analysis/Analysis.h"
#include "analysis/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::analysis {

Analysis::Analysis(const ir::Module &M, const api::Wrappers &Declared,
                   Budgets Limits)
    : M(M), Library(M, Declared), Uses(M) {
  Writers Written(M);
  Memory Store(M, Make, Objects, Written);
  Interpreter Machine(*this, Store, Limits);

  // Any function finds the fixed globals as they start. Only main finds the
  // others so.
  State Anywhere;
  std::vector<const ir::Function *> ProgramStart;
  for (const auto &[Index, V] : llvm::enumerate(M.Variables)) {
    if (!V.Initializer || (V.In != ir::Variable::Storage::Host &&
                           V.In != ir::Variable::Storage::Unknown))
      continue;
    if (Written.isFixed(Id<ir::Variable>(Index)))
      Machine.runInitializer(M[V.Initializer], Anywhere);
    else
      ProgramStart.push_back(&M[V.Initializer]);
  }
  State AtStart = Anywhere;
  for (const ir::Function *Initializer : ProgramStart)
    Machine.runInitializer(*Initializer, AtStart);

  std::vector<std::pair<const ir::Function *, llvm::DenseSet<Id<ir::Variable>>>>
      Entries;
  for (const ir::Function &F : M.Functions) {
    if (!F.IsEntry || !F.hasBody())
      continue;
    if (Machine.runEntry(F, F.Name == "main" ? AtStart : Anywhere))
      Entries.emplace_back(&F, Store.unknownSlots());
    else
      Abandoned.push_back(&F);
  }

  // Now that every writer has been seen, the functions that read a pointer
  // which is always CUDA memory are run again.
  const auto Invariants = Written.invariants(Objects);
  for (const auto &[Slot, Allocations] : Invariants)
    Store.setInvariant(Slot, Allocations);
  for (const auto &[F, Slots] : Entries)
    if (llvm::any_of(Slots, [&](Id<ir::Variable> Slot) {
          return Invariants.contains(Slot);
        }))
      Machine.runEntry(*F, F->Name == "main" ? AtStart : Anywhere);
}

} // namespace cudalint::analysis
