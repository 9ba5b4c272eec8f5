//===- Interpreter.cpp - Follows the control flow -------------------------===//

#include "analysis/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::analysis {

/// How often a loop runs on widened states before they are taken to be stable.
static constexpr unsigned MaxWidenedPasses = 3;

const LoopNest &Interpreter::nestOf(const ir::Function &F) {
  std::unique_ptr<LoopNest> &Known = Nests[&F];
  if (!Known)
    Known = std::make_unique<LoopNest>(M, F);
  return *Known;
}

/// Returns whether \p Into covers more than before.
bool Interpreter::merge(Paths &Into, State S, bool Varies) {
  const auto Alike = llvm::find_if(
      Into, [&](const State &Each) { return Store.areAlike(Each, S); });
  if (Alike != Into.end())
    return Store.join(*Alike, S, Varies);
  if (Into.size() >= Limits.PathCount)
    return Store.join(Into.back(), S, Varies);
  Into.push_back(std::move(S));
  return true;
}

void Interpreter::branch(Activation &A, uint32_t Block, State S) {
  const ir::Block &B = A.Function.Blocks[Block];
  const auto Go = [&](uint32_t To, State Next) {
    Next.Registers.resize(RegisterBase);
    const bool ComesBack = A.Nest.isBackEdge(Block, To);
    if (ComesBack)
      for (const Id<ir::Variable> Local : A.Nest.loopAt(To)->Locals)
        Next.Objects.erase(Store.addressOf(Local).Target);
    merge(ComesBack ? A.Returning[To] : A.Waiting[To], std::move(Next));
  };
  if (B.Successors.size() == 1) {
    Go(B.Successors[0], std::move(S));
    return;
  }
  const Term &Condition =
      *termOf(asCondition(S.Registers[RegisterBase + B.Condition]));
  const std::optional<bool> Taken = S.Known.decide(Condition, Make);
  if (!Taken) {
    State Other = S;
    Other.Known.assume(Condition, true, Make);
    S.Known.assume(Condition, false, Make);
    noteGuess(Other, Condition, B.Successors[0]);
    noteGuess(S, Condition, B.Successors[1]);
    Go(B.Successors[0], std::move(Other));
  }
  Go(B.Successors[Taken == true ? 0 : 1], std::move(S));
}

bool Interpreter::runBlock(Activation &A, uint32_t Block) {
  Paths P = std::exchange(A.Waiting[Block], {});
  const ir::Block &B = A.Function.Blocks[Block];
  for (const ir::Instruction &I : B.Instructions) {
    if (P.empty())
      return true;
    Steps += P.size() + Store.takeEffort();
    if (Steps > Deadline)
      return false;
    Store.tick();
    execute(I, P);
  }
  Store.tick();
  for (State &S : P) {
    if (!B.Successors.empty()) {
      branch(A, Block, std::move(S));
    } else if (Block == A.Function.ExitBlock) {
      S.Registers.resize(RegisterBase);
      llvm::erase_if(S.Guesses, [&](Guess Each) { return Each.In == Current; });
      A.Finished.push_back(std::move(S));
    }
  }
  return true;
}

bool Interpreter::runRegion(Activation &A, const LoopNest::Region &R,
                            bool IsLoop) {
  return llvm::all_of(R.Blocks, [&](uint32_t Block) {
    const LoopNest::Region *Inner = A.Nest.loopAt(Block);
    return Inner && !(IsLoop && Inner == &R) ? runLoop(A, *Inner)
                                             : runBlock(A, Block);
  });
}

/// Whether work is surely running on memory that the host can touch.
bool Interpreter::runsOnHostMemory(const State &S) {
  return llvm::any_of(S.Pending, [&](const PendingWork &Each) {
    return Each.IsCertain &&
           llvm::any_of(Each.Enqueued->Uses, [&](const Work::Use &U) {
             return Objects[U.Target].In == api::Space::Pinned ||
                    Objects[U.Target].In == api::Space::Managed ||
                    Store.snapshot(S, Store.pointerTo(U.Target)).IsRegistered;
           });
  });
}

bool Interpreter::runLoop(Activation &A, const LoopNest::Region &Loop) {
  const uint32_t Header = Loop.Blocks.front();
  Paths &Returning = A.Returning[Header];
  Paths Heads = A.Waiting[Header];
  const size_t WorksBefore = Result.Seen.Works.size();
  const auto &Ways = A.Function.Blocks[Header].Successors;
  Paths *Leaving = Ways.size() == 2 && !A.Nest.isInLoop(Ways[1], Header) &&
                           A.Waiting[Ways[1]].empty()
                       ? &A.Waiting[Ways[1]]
                       : nullptr;
  if (!runRegion(A, Loop, /*IsLoop=*/true))
    return false;

  // A loop that leaves work running on the host's memory is taken to be
  // entered.
  const auto IsBusy = [&](const State &S) {
    return Result.Seen.Works.size() != WorksBefore && runsOnHostMemory(S);
  };
  Paths Skipping;
  if (Leaving && !Returning.empty() && llvm::all_of(Returning, IsBusy))
    Skipping = std::exchange(*Leaving, {});

  // If the first iteration left such work, or moved or freed memory, the second
  // runs as it is too: widening would hide what it meets.
  if (llvm::any_of(Returning, [&](const State &S) {
        return IsBusy(S) || llvm::none_of(Heads, [&](const State &Head) {
                 return Store.areAlike(Head, S) && !Store.redirects(Head, S);
               });
      })) {
    A.Waiting[Header] = Heads = std::exchange(Returning, {});
    if (!runRegion(A, Loop, /*IsLoop=*/true))
      return false;
  }

  for (unsigned Pass = 1; !Returning.empty(); ++Pass) {
    bool HasGrown = Pass == 1;
    for (State &S : std::exchange(Returning, {}))
      HasGrown |= merge(Heads, std::move(S), /*Varies=*/true);
    if (!HasGrown || Pass > MaxWidenedPasses)
      break;
    // The last pass must be general enough to leave the loop.
    for (; Pass == MaxWidenedPasses && Heads.size() > 1; Heads.pop_back())
      Store.join(Heads.front(), Heads.back(), /*Varies=*/true);
    A.Waiting[Header] = Heads;
    if (!runRegion(A, Loop, /*IsLoop=*/true))
      return false;
  }
  if (!Skipping.empty() &&
      (Leaving->empty() || !llvm::all_of(*Leaving, IsBusy)))
    for (State &S : Skipping)
      merge(*Leaving, std::move(S));
  return true;
}

bool Interpreter::runFunction(const ir::Function &F, Paths &P) {
  Activation A{F,
               nestOf(F),
               std::vector<Paths>(F.Blocks.size()),
               std::vector<Paths>(F.Blocks.size()),
               {}};
  const llvm::SaveAndRestore Inner(RegisterBase, P.front().Registers.size());
  A.Waiting[F.EntryBlock] = std::move(P);
  const bool IsFinished = runRegion(A, A.Nest.body(), /*IsLoop=*/false);
  P = std::move(A.Finished);
  for (State &S : P)
    for (const Id<ir::Variable> Local : llvm::concat<const Id<ir::Variable>>(
             A.Nest.body().Locals, F.Parameters))
      S.Objects.erase(Store.addressOf(Local).Target);
  return IsFinished;
}

bool Interpreter::runOutermost(const ir::Function &F, Paths &P,
                               Effort Granted) {
  Current = &Result.Seen.Frames.emplace_back(Frame{&F, {}});
  Deadline = Steps +
             (Granted == Effort::Plain ? Limits.PlainSteps : Limits.EntrySteps);
  CallDeadline = Steps + (Granted != Effort::Full      ? 0
                          : Result.Graph.hasCallers(F) ? Limits.InnerCallSteps
                                                       : Limits.CallSteps);
  return runFunction(F, P);
}

bool Interpreter::runEntry(const ir::Function &F, const State &Start,
                           Effort Granted) {
  Store.startEntry();
  Paths P = {Start};
  bindUnknownParameters(F, P.front());
  return runOutermost(F, P, Granted);
}

void Interpreter::runInitializer(const ir::Function &F, State &S) {
  Paths P = {S};
  if (!runOutermost(F, P) || P.empty())
    return;
  S = std::move(P.front());
  for (const State &Other : llvm::drop_begin(P))
    Store.join(S, Other);
}

} // namespace cudalint::analysis
