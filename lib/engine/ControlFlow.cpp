//===- ControlFlow.cpp - Runs a function's body ---------------------------===//

#include "engine/ControlFlow.h"
#include "engine/Evaluate.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include <map>

namespace cudalint::engine {

/// How often a loop runs on widened states before they are taken to be stable.
static constexpr unsigned MaxWidenedPasses = 3;

namespace {

/// One run of a function's body. Each `run` returns false if the steps run out.
class Activation {
public:
  Activation(Machine &E, const ir::Function &F)
      : E(E), Store(E.Store), F(F), Nest(E.nestOf(F)), Waiting(F.Blocks.size()),
        Returning(F.Blocks.size()) {}

  bool run(Paths &P);

private:
  using Region = LoopNest::Region;

  bool runRegion(const Region &R);
  bool runBlock(uint32_t Block);
  bool runLoop(const Region &Loop);
  bool runRound(const Region &Loop, const Paths &Heads);
  bool runLaterRounds(const Region &Loop, Paths &Heads, bool AreWidened);
  bool resumeLoop(const Region &Loop, Paths &Heads);
  bool widen(Paths &Heads, Paths &Arriving);
  void branch(uint32_t Block, State S);
  void jump(uint32_t From, uint32_t To, State S);
  bool merge(Paths &Into, State S, bool Varies = false);
  void erase(State &S, llvm::ArrayRef<Id<ir::Variable>> Locals);

  Machine &E;
  Memory &Store;
  const ir::Function &F;
  const LoopNest &Nest;
  /// By block, the paths that wait to enter it, and those that come back.
  std::vector<Paths> Waiting, Returning;
  Paths Finished;
  size_t CallerRegisters = 0;
  unsigned LoopDepth = 0;
  /// For a deep loop, the states that cover all its runs so far.
  std::map<uint32_t, Paths> Covered;
};

} // namespace

/// Returns whether \p Into covers more than before.
bool Activation::merge(Paths &Into, State S, bool Varies) {
  const auto Alike = llvm::find_if(
      Into, [&](const State &Each) { return Store.areAlike(Each, S); });
  if (Alike != Into.end())
    return Store.join(*Alike, S, Varies);
  if (Into.size() >= E.Limits.PathCount)
    return Store.join(Into.back(), S, Varies);
  Into.push_back(std::move(S));
  return true;
}

void Activation::erase(State &S, llvm::ArrayRef<Id<ir::Variable>> Locals) {
  for (const Id<ir::Variable> Local : Locals)
    Store.erase(S, Local);
}

void Activation::jump(uint32_t From, uint32_t To, State S) {
  S.Registers.resize(CallerRegisters);
  const bool ComesBack = Nest.isBackEdge(From, To);
  if (ComesBack)
    erase(S, Nest.loopAt(To)->Locals);
  merge(ComesBack ? Returning[To] : Waiting[To], std::move(S));
}

void Activation::branch(uint32_t Block, State S) {
  const ir::Block &B = F.Blocks[Block];
  const Term &Condition = *E.termOf(asCondition(E, E.result(S, B.Condition)));
  if (const std::optional<bool> Taken = S.Known.decide(Condition, E.Make))
    return jump(Block, B.Successors[*Taken ? 0 : 1], std::move(S));
  const auto Take = [&](State Own, bool Holds) {
    const uint32_t Arm = B.Successors[Holds ? 0 : 1];
    Own.Known.assume(Condition, Holds, E.Make);
    E.Models.tell(&Model::onBranch, Own, Condition, Arm);
    jump(Block, Arm, std::move(Own));
  };
  Take(S, true);
  Take(std::move(S), false);
}

/// The places in a long block from which no earlier result is needed.
static llvm::BitVector findFreshStarts(const ir::Block &B) {
  constexpr size_t LongBlock = 128;
  if (B.Instructions.size() < LongBlock)
    return {};
  llvm::BitVector Starts(B.Instructions.size());
  ir::Register Oldest = B.Successors.size() == 2 ? B.Condition : Starts.size();
  for (ir::Register Position = Starts.size(); Position-- != 0;) {
    for (const ir::Register Each : B.Instructions[Position].Operands)
      Oldest = std::min(Oldest, Each);
    Starts[Position] = Oldest >= Position;
  }
  return Starts;
}

bool Activation::runBlock(uint32_t Block) {
  Paths P = std::exchange(Waiting[Block], {});
  const ir::Block &B = F.Blocks[Block];
  // Each call copies the registers, so a long block drops those that are dead.
  const llvm::BitVector FreshStarts = findFreshStarts(B);
  const llvm::SaveAndRestore Base(E.RegisterBase, ptrdiff_t(CallerRegisters));
  for (const auto &[Position, I] : llvm::enumerate(B.Instructions)) {
    if (P.empty())
      return true;
    if (!FreshStarts.empty() && FreshStarts[Position]) {
      for (State &S : P)
        S.Registers.resize(CallerRegisters);
      E.RegisterBase = ptrdiff_t(CallerRegisters) - ptrdiff_t(Position);
    }
    if (!E.Steps.spend(P.size() + Store.takeEffort()))
      return false;
    Store.tick();
    execute(E, I, P);
  }
  Store.tick();
  for (State &S : P) {
    if (B.Successors.size() == 2) {
      branch(Block, std::move(S));
    } else if (B.Successors.size() == 1) {
      jump(Block, B.Successors[0], std::move(S));
    } else if (Block == F.ExitBlock) {
      S.Registers.resize(CallerRegisters);
      E.Models.tell(&Model::onReturn, S);
      Finished.push_back(std::move(S));
    }
  }
  return true;
}

bool Activation::runRegion(const Region &R) {
  return llvm::all_of(R.Blocks, [&](uint32_t Block) {
    const Region *Inner = Nest.loopAt(Block);
    return Inner && Inner != &R ? runLoop(*Inner) : runBlock(Block);
  });
}

bool Activation::runRound(const Region &Loop, const Paths &Heads) {
  Waiting[Loop.header()] = Heads;
  return runRegion(Loop);
}

/// Makes \p Heads cover \p Arriving too, and returns whether they grew.
bool Activation::widen(Paths &Heads, Paths &Arriving) {
  bool HasGrown = false;
  for (State &S : std::exchange(Arriving, {}))
    HasGrown |= merge(Heads, std::move(S), /*Varies=*/true);
  return HasGrown;
}

bool Activation::runLaterRounds(const Region &Loop, Paths &Heads,
                                bool AreWidened) {
  Paths &Back = Returning[Loop.header()];
  for (unsigned Pass = 1; !Back.empty(); ++Pass) {
    const bool HasGrown = widen(Heads, Back) || (Pass == 1 && !AreWidened);
    if (!HasGrown || Pass > MaxWidenedPasses)
      break;
    // The last pass must be general enough to leave the loop.
    for (; Pass == MaxWidenedPasses && Heads.size() > 1; Heads.pop_back())
      Store.join(Heads.front(), Heads.back(), /*Varies=*/true);
    if (!runRound(Loop, Heads))
      return false;
  }
  return true;
}

/// The states are widened already, so one round is mostly enough.
bool Activation::resumeLoop(const Region &Loop, Paths &Heads) {
  widen(Heads, Waiting[Loop.header()]);
  return runRound(Loop, Heads) &&
         runLaterRounds(Loop, Heads, /*AreWidened=*/true);
}

bool Activation::runLoop(const Region &Loop) {
  const llvm::SaveAndRestore Deeper(LoopDepth, LoopDepth + 1);
  const uint32_t Header = Loop.header();
  if (const auto Earlier = Covered.find(Header);
      Earlier != Covered.end() && !Waiting[Header].empty())
    return resumeLoop(Loop, Earlier->second);

  Paths Heads = Waiting[Header];
  Paths &Back = Returning[Header];
  const auto IsBusy = [&, Start = Store.now()](const State &S) {
    return E.Models.any(&Model::isBusy, S, Start);
  };
  const auto &Ways = F.Blocks[Header].Successors;
  Paths *Leaving = Ways.size() == 2 && !Nest.isInLoop(Ways[1], Header) &&
                           Waiting[Ways[1]].empty()
                       ? &Waiting[Ways[1]]
                       : nullptr;
  if (!runRegion(Loop))
    return false;

  Paths Skipping;
  if (Leaving && !Back.empty() && llvm::all_of(Back, IsBusy))
    Skipping = std::exchange(*Leaving, {});

  const auto NeedsExactRound = [&](const State &S) {
    return IsBusy(S) || llvm::none_of(Heads, [&](const State &Head) {
             return Store.areAlike(Head, S) && !Store.needsExactRound(Head, S);
           });
  };
  if (llvm::any_of(Back, NeedsExactRound)) {
    Heads = std::exchange(Back, {});
    if (!runRound(Loop, Heads))
      return false;
  }
  const bool Repeats = !Back.empty();
  if (!runLaterRounds(Loop, Heads, /*AreWidened=*/false))
    return false;

  if (!Skipping.empty() &&
      (Leaving->empty() || !llvm::all_of(*Leaving, IsBusy)))
    for (State &S : Skipping)
      merge(*Leaving, std::move(S));
  if (Repeats && LoopDepth > E.Limits.LoopDepth)
    Covered[Header] = std::move(Heads);
  return true;
}

bool Activation::run(Paths &P) {
  CallerRegisters = P.front().Registers.size();
  Waiting[F.EntryBlock] = std::move(P);
  const bool IsFinished = runRegion(Nest.body());
  P = std::move(Finished);
  for (State &S : P) {
    erase(S, Nest.body().Locals);
    erase(S, F.Parameters);
  }
  return IsFinished;
}

bool runBody(Machine &E, Paths &P) {
  return Activation(E, *E.Current->Function).run(P);
}

} // namespace cudalint::engine
