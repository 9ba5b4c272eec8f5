//===- Analysis.cpp - Analyses a module -----------------------------------===//

#include "analysis/Analysis.h"
#include "analysis/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::analysis {

using Slots = llvm::DenseSet<Id<ir::Variable>>;

static Slots slotsNamedIn(const ir::Function &F) {
  Slots Named;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (I.Subject)
        Named.insert(I.Subject);
  return Named;
}

/// The entry points that share their source with \p Limit earlier ones.
static llvm::DenseSet<const ir::Function *>
surplusInstantiations(const ir::Module &M, unsigned Limit) {
  llvm::DenseMap<std::pair<Id<ir::File>, unsigned>, unsigned> Counts;
  llvm::DenseSet<const ir::Function *> Surplus;
  for (const ir::Function &F : M.Functions)
    if (F.IsEntry && F.Where && ++Counts[{F.Where.In, F.Where.Begin}] > Limit)
      Surplus.insert(&F);
  return Surplus;
}

Analysis::Analysis(const ir::Module &M, const api::Wrappers &Declared,
                   Budgets Limits)
    : M(M), Library(M, Declared), Graph(M, Declared), Uses(M) {
  // The editor and clang-tidy run the checks on every file of a project.
  if (!Graph.anyReachesCuda())
    return;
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

  using Effort = Interpreter::Effort;
  const auto Repeats = surplusInstantiations(M, Limits.FullInstantiations);
  const auto Run = [&](const ir::Function &F, bool IsPlain) {
    return Machine.runEntry(F, F.Name == "main" ? AtStart : Anywhere,
                            IsPlain                ? Effort::Plain
                            : Repeats.contains(&F) ? Effort::Shallow
                                                   : Effort::Full);
  };
  std::vector<std::pair<const ir::Function *, Slots>> Entries;
  for (const ir::Function &F : M.Functions) {
    if (!F.IsEntry || !F.hasBody())
      continue;
    const bool IsPlain = !Graph.reachesCuda(F);
    if (Run(F, IsPlain))
      Entries.emplace_back(&F, Store.unknownSlots());
    else if (IsPlain)
      Entries.emplace_back(&F, slotsNamedIn(F));
    else
      Abandoned.push_back(&F);
  }

  // Now that every writer has been seen, the functions that read a pointer
  // which is always CUDA memory are run again.
  const auto Invariants = Written.invariants(Objects);
  for (const auto &[Slot, Allocations] : Invariants)
    Store.setInvariant(Slot, Allocations);
  const auto HasInvariant = [&](Id<ir::Variable> Slot) {
    return Invariants.contains(Slot);
  };
  for (const auto &[F, Read] : Entries)
    if (llvm::any_of(Read, HasInvariant) && !Run(*F, /*IsPlain=*/false))
      Abandoned.push_back(F);
}

} // namespace cudalint::analysis
