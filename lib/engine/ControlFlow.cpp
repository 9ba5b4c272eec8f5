//===- ControlFlow.cpp - Runs a function's body ---------------------------===//

#include "engine/ControlFlow.h"
#include "engine/Evaluate.h"
#include "engine/LastRound.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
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
  bool runExactRounds(const Region &Loop, Paths &Heads, uint64_t RoundSteps);
  bool runLaterRounds(const Region &Loop, Paths &Heads, bool AreWidened);
  bool runLastRound(const Region &Loop, State Last);
  bool resumeLoop(const Region &Loop, Paths &Heads);
  bool widen(Paths &Heads, Paths &Arriving);
  void branch(uint32_t Block, State S);
  void jump(uint32_t From, uint32_t To, State S);
  void unwind(uint32_t From, const ir::Instruction &I);
  bool merge(Paths &Into, State S, bool Varies = false);
  void erase(State &S, llvm::ArrayRef<Id<ir::Variable>> Locals);

  Machine &E;
  Memory &Store;
  const ir::Function &F;
  const LoopNest &Nest;
  /// By block, the paths that wait to enter it, and those that come back.
  std::vector<Paths> Waiting, Returning;
  Paths Finished, Escaping;
  /// For the header of a loop, how far apart the sides of its condition were
  /// when it was last decided.
  llvm::SmallDenseMap<uint32_t, uint64_t, 4> Gaps;
  struct RunningLoop {
    uint32_t Header;
    /// The time at which it began.
    uint64_t Since;
    /// What the header has tested last.
    const Term *Condition = nullptr;
    bool IsLeftEarly = false;
    /// Whether its body has branched on a number that was widened.
    bool HasUnlikeRounds = false;
  };
  /// The innermost last.
  llvm::SmallVector<RunningLoop, 4> Loops;
  size_t CallerRegisters = 0;
  /// For a deep loop, the states that cover all its runs so far.
  std::map<uint32_t, Paths> Covered;
};

} // namespace

/// Returns whether \p Into covers more than before.
bool Activation::merge(Paths &Into, State S, bool Varies) {
  // The paths on which something failed come last.
  const auto Failed =
      llvm::find_if(Into, [](const State &Each) { return bool(Each.Failure); });
  if (S.Failure) {
    if (!Varies && Into.end() - Failed < E.Limits.FailedPathCount)
      Into.push_back(std::move(S));
    return false;
  }
  const auto Alike = std::find_if(Into.begin(), Failed, [&](const State &Each) {
    return Store.areAlike(Each, S);
  });
  if (Alike != Failed)
    return Store.join(*Alike, S, Varies);
  if (Failed - Into.begin() >= E.Limits.PathCount)
    return Store.join(Failed[-1], S, Varies);
  Into.insert(Failed, std::move(S));
  return true;
}

void Activation::erase(State &S, llvm::ArrayRef<Id<ir::Variable>> Locals) {
  for (const Id<ir::Variable> Local : Locals)
    Store.erase(S, Local);
}

void Activation::jump(uint32_t From, uint32_t To, State S) {
  S.Registers.resize(CallerRegisters);
  E.Models.tell(&Model::onJump, S, From, To);
  if (!S.Failure)
    for (RunningLoop &Each : Loops)
      Each.IsLeftEarly |=
          From != Each.Header && !Nest.isInLoop(To, Each.Header);
  const bool ComesBack = Nest.isBackEdge(From, To);
  if (ComesBack && S.Failure)
    return;
  if (ComesBack)
    erase(S, Nest.loopAt(To)->Locals);
  merge(ComesBack ? Returning[To] : Waiting[To], std::move(S));
}

void Activation::unwind(uint32_t From, const ir::Instruction &I) {
  for (State &S : std::exchange(E.Thrown, {})) {
    if (I.Handler != 0)
      jump(From, I.Handler, std::move(S));
    else if (E.Current->Caller)
      merge(Escaping, std::move(S));
  }
}

/// How far the constant sides of a comparison are apart.
static std::optional<uint64_t> gapOf(const Term &Condition) {
  const Term *Test = &comparisonIn(Condition);
  if (Test->Is != Term::Kind::Operation || !Test->Left->constant() ||
      !Test->Right->constant())
    return std::nullopt;
  return llvm::AbsoluteDifference(*Test->Left->constant(),
                                  *Test->Right->constant());
}

void Activation::branch(uint32_t Block, State S) {
  const ir::Block &B = F.Blocks[Block];
  const Term &Condition = *E.termOf(asCondition(E, E.result(S, B.Condition)));
  const bool IsHeader = Nest.loopAt(Block) != nullptr;
  if (IsHeader && !S.Failure) {
    Gaps[Block] = gapOf(Condition).value_or(UINT64_MAX);
    Loops.back().Condition = &Condition;
  }
  if (const std::optional<bool> Taken = S.Known.decide(Condition, E.Make))
    return jump(Block, B.Successors[*Taken ? 0 : 1], std::move(S));
  if (E.NeedsCertainty)
    return;
  if (!IsHeader && Condition.Varies && !Loops.empty())
    Loops.back().HasUnlikeRounds = true;
  const auto Take = [&](State Own, bool Holds) {
    const uint32_t Arm = B.Successors[Holds ? 0 : 1];
    Own.Known.assume(Condition, Holds, E.Make);
    // Every loop is taken to end.
    if (!IsHeader || !Condition.Varies)
      Own.Taken =
          E.Make.branch(Own.Taken, Condition, Holds, B.Written, IsHeader);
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
  if (!P.empty() && !P.front().Failure && P.back().Failure)
    llvm::erase_if(P, [&](State &S) {
      return S.Failure && ++S.Meetings > E.Limits.FailedPathMeetings;
    });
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
    if (!E.Thrown.empty())
      unwind(Block, I);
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
    } else if (!S.Failure) {
      ++E.Stops;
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

/// Goes on round by round for as long as the loop looks set to end soon.
bool Activation::runExactRounds(const Region &Loop, Paths &Heads,
                                uint64_t RoundSteps) {
  const uint32_t Header = Loop.header();
  Paths &Back = Returning[Header];
  const unsigned Limit =
      Loop.IsScalar ? E.Limits.ExactScalarRounds : E.Limits.ExactRounds;
  const bool IsGeometric = Loop.IsScalar && Loop.Doubles;
  if (E.Unrolling > E.Limits.ExactRounds || !E.Models.all(&Model::mayUnroll))
    return true;
  const llvm::SaveAndRestore Nested(E.Unrolling,
                                    E.Unrolling * E.Limits.ExactRounds);
  uint64_t Stride = 0;
  for (unsigned Round = 0;
       Round != Limit && !Back.empty() && RoundSteps * Limit <= E.Steps.spare();
       ++Round) {
    const uint64_t Gap = Gaps.lookup_or(Header, UINT64_MAX);
    // Until the stride is known, it may be that of a pointer to a struct.
    constexpr uint64_t LikelyStride = 64;
    const bool EndsSoon = Gap <= Limit * (Round == 0 ? LikelyStride : Stride);
    if (IsGeometric ? Gap == UINT64_MAX && Round > E.Limits.ExactRounds
                    : !EndsSoon)
      break;
    Heads = std::exchange(Back, {});
    if (!runRound(Loop, Heads))
      return false;
    Stride = Gap - std::min(Gap, Gaps.lookup(Header));
  }
  return true;
}

bool Activation::runLaterRounds(const Region &Loop, Paths &Heads,
                                bool AreWidened) {
  Paths &Back = Returning[Loop.header()];
  const uint64_t Gap =
      AreWidened ? UINT64_MAX : Gaps.lookup_or(Loop.header(), UINT64_MAX);
  const uint64_t StopsBefore = E.Stops;
  std::optional<State> Last;
  for (unsigned Pass = 1; !Back.empty(); ++Pass) {
    // What only some rounds do, such as a wait, must reach the loop's exit too.
    const bool HasGrown =
        widen(Heads, Back) || (Pass == 1 && !AreWidened) ||
        (Pass == 2 &&
         (Loops.back().HasUnlikeRounds ||
          E.Models.any(&Model::hasUnlikeRounds, Loops.back().Since)) &&
         !Loop.IsScalar && E.Models.all(&Model::mayUnroll));
    if (!HasGrown || Pass > MaxWidenedPasses + 1)
      break;
    // The last passes must be general enough to leave the loop: one to see what
    // any round does, and one to leave with that.
    for (; Pass >= MaxWidenedPasses && Heads.size() > 1; Heads.pop_back())
      Store.join(Heads.front(), Heads.back(), /*Varies=*/true);
    if (!runRound(Loop, Heads))
      return false;
    const RunningLoop &Own = Loops.back();
    Last =
        Heads.size() == 1 && Back.size() == 1 && Own.Condition &&
                !Own.IsLeftEarly && E.Stops == StopsBefore &&
                E.Models.any(&Model::wantsLastRound, Own.Since)
            ? findLastRound(E, Heads.front(), Back.front(), *Own.Condition, Gap)
            : std::nullopt;
  }
  return !Last || runLastRound(Loop, std::move(*Last));
}

/// It is run for its events alone. Other numbers than the counter are still
/// widened, so a branch on them might lead where this round never goes.
bool Activation::runLastRound(const Region &Loop, State Last) {
  const llvm::SaveAndRestore Certain(E.NeedsCertainty, true);
  const bool IsFinished = runRound(Loop, {std::move(Last)});
  Returning[Loop.header()].clear();
  return IsFinished;
}

/// The states are widened already, so one round is mostly enough.
bool Activation::resumeLoop(const Region &Loop, Paths &Heads) {
  widen(Heads, Waiting[Loop.header()]);
  return runRound(Loop, Heads) &&
         runLaterRounds(Loop, Heads, /*AreWidened=*/true);
}

bool Activation::runLoop(const Region &Loop) {
  const uint32_t Header = Loop.header();
  const uint64_t Start = Store.now();
  Loops.push_back({Header, Start});
  const llvm::SaveAndRestore Outermost(E.LoopStart,
                                       std::min(E.LoopStart, Start));
  const llvm::scope_exit Leave([&] { Loops.pop_back(); });
  if (const auto Earlier = Covered.find(Header);
      Earlier != Covered.end() && !Waiting[Header].empty())
    return resumeLoop(Loop, Earlier->second);

  Paths Heads = Waiting[Header];
  Paths &Back = Returning[Header];
  const auto IsBusy = [&](const State &S) {
    return E.Models.any(&Model::isBusy, S, Start);
  };
  const auto &Ways = F.Blocks[Header].Successors;
  Paths *Leaving = Ways.size() == 2 && !Nest.isInLoop(Ways[1], Header) &&
                           Waiting[Ways[1]].empty()
                       ? &Waiting[Ways[1]]
                       : nullptr;
  const uint64_t Before = E.Steps.spent();
  if (!runRegion(Loop))
    return false;
  const uint64_t RoundSteps = E.Steps.spent() - Before;
  Paths Skipping;
  if (Leaving && !Back.empty() && llvm::all_of(Back, IsBusy))
    Skipping = std::exchange(*Leaving, {});

  const uint64_t AfterFirst = E.Steps.spent();
  if (!runExactRounds(Loop, Heads, RoundSteps))
    return false;
  const auto NeedsExactRound = [&](const State &S) {
    return IsBusy(S) || llvm::none_of(Heads, [&](const State &Head) {
             return Store.areAlike(Head, S) && !Store.needsExactRound(Head, S);
           });
  };
  if (E.Steps.spent() == AfterFirst && llvm::any_of(Back, NeedsExactRound)) {
    Heads = std::exchange(Back, {});
    if (!runRound(Loop, Heads))
      return false;
  }
  llvm::erase_if(Heads, [](const State &S) { return bool(S.Failure); });
  const bool Repeats = !Back.empty();
  if (!runLaterRounds(Loop, Heads, /*AreWidened=*/false))
    return false;

  if (!Skipping.empty() &&
      (Leaving->empty() || !llvm::all_of(*Leaving, IsBusy)))
    for (State &S : Skipping)
      merge(*Leaving, std::move(S));
  if (Repeats &&
      Loops.size() > (E.Models.all(&Model::mayUnroll) ? E.Limits.LoopDepth : 1))
    Covered[Header] = std::move(Heads);
  return true;
}

bool Activation::run(Paths &P) {
  CallerRegisters = P.front().Registers.size();
  Waiting[F.EntryBlock] = std::move(P);
  const bool IsFinished = runRegion(Nest.body());
  P = std::move(Finished);
  E.Thrown = IsFinished ? std::move(Escaping) : Paths();
  for (State &S : llvm::concat<State>(P, E.Thrown)) {
    erase(S, Nest.body().Locals);
    erase(S, F.Parameters);
  }
  return IsFinished;
}

bool runBody(Machine &E, Paths &P) {
  return Activation(E, *E.Current->Function).run(P);
}

} // namespace cudalint::engine
