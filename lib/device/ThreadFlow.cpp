//===- ThreadFlow.cpp - A thread's branches and loops ---------------------===//

#include "device/Thread.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::device {

/// Two rounds show all that one round can do to the next.
static constexpr unsigned AssumedRounds = 2;
static constexpr size_t MaxNestedDoubts = 24;

bool Interpreter::runFunction(const ir::Function &F) {
  Activation A{F, Known.flowOf(F)};
  const llvm::SaveAndRestore OuterRound(Round);
  const llvm::SaveAndRestore OuterParting(HaveParted);
  return runUntil(A, F.EntryBlock, F.ExitBlock);
}

/// Notes that the thread leaves out code with these effects.
void Interpreter::skip(const Effects &Skipped) {
  if (Skipped.WritesMemory && !Out.FirstGap)
    Out.FirstGap = {Out.Touches.size(), Out.Barriers.size()};
  if (Skipped.MayHaveBarrier)
    passBarrier(nullptr);
}

void Interpreter::forgetChanges(Locals::Mark Start, const Effects &Static) {
  Own.visitChanges(Start, [&](Value &Held) { lose(Held); });
  for (const Id<ir::Variable> Changed : Static.Changed)
    for (Cell &Each : Own.all(addressOf(Changed).Target))
      lose(Each.Held);
}

/// Returns where to go on: at \p Block, unless that starts one round too many.
uint32_t Interpreter::countRound(Activation &A, uint32_t Block) {
  while (!A.Loops.empty() && !A.Graph.isInLoop(Block, A.Loops.back().Header))
    Round = A.Loops.pop_back_val().OuterRound;
  if (!A.Graph.isHeader(Block))
    return Block;
  if (A.Loops.empty() || A.Loops.back().Header != Block)
    A.Loops.push_back({Block, Own.mark(), 0, Round});
  RunningLoop &Running = A.Loops.back();
  const Flow::Loop &Loop = A.Graph.loopAt(Block);
  ++Running.Rounds;
  if (Loop.Body.HasBarrier)
    Round = Running.Rounds;
  if (Running.Rounds <=
      (Loop.Body.HasBarrier ? Limits.BarrierRounds : Limits.Rounds))
    return Block;
  Out.HasCutLoop = true;
  forgetChanges(Running.Start, Loop.Body);
  skip(Loop.Body);
  return Loop.Exit;
}

bool Interpreter::assume(const Flow::Branch &Arms, uint32_t Block,
                         const Value &Condition,
                         llvm::SmallVectorImpl<Assumption> &Open) {
  auto *Made = llvm::find_if(
      Open, [&](const Assumption &Each) { return Each.Block == Block; });
  if (Made == Open.end())
    Made =
        &Open.emplace_back(Assumption{Block, &Arms, Own.mark(), Sure, Guards});
  // An unknown number is taken to be large, and so not zero.
  bool Holds = Condition.Likely.value_or(true);
  if (Condition.isNumber())
    Holds = Condition.Number != 0;
  else if (Arms.Stays)
    Holds = (*Arms.Stays == 0) == (++Made->Rounds <= AssumedRounds);
  // A length that is read from memory may well be zero.
  const bool IsGuard =
      !Condition.has(Trait::Data) &&
      (Arms.Stays ||
       (Condition.Likely && Condition.has(Trait::ByThread | Trait::ByBlock)));
  Sure = std::max(Sure, IsGuard || Condition.isNumber() ? Certainty::Guarded
                                                        : Certainty::Assumed);

  Guards.Since = Own.mark();
  Guards.BoundsAnything |= Condition.isNumber() || Made->Rounds > 1;
  Guards.PicksThreads |= Condition.has(Trait::Narrow) && !Arms.Stays;
  if (Condition.has(Trait::Narrow))
    Guards.Bounds |= Trait::ByThread;

  // The rounds of a loop that were run stand for the others.
  Effects Skipped{{},
                  Arms.Arms[Holds].WritesMemory,
                  false,
                  Arms.Arms[Holds].MayHaveBarrier};
  if (Arms.Stays || Condition.isNumber())
    Skipped.MayHaveBarrier = false;
  if (!Arms.Stays || (*Arms.Stays == 0) != Holds)
    skip(Skipped);
  return Holds;
}

void Interpreter::close(const Assumption &Made) {
  const auto Doubt = [&](Value &Held) {
    // After rounds that were left out, a counter could be anything.
    if (Made.Rounds != 0 && Held.Token == 0)
      lose(Held);
    Held.Traits |= Trait::Assumed;
  };
  Own.visitChanges(Made.Start, Doubt);
  for (const Effects &Arm : Made.Of->Arms)
    for (const Id<ir::Variable> Changed : Arm.Changed)
      for (Cell &Each : Own.all(addressOf(Changed).Target))
        Doubt(Each.Held);
  Sure = Made.Before;
  Guards = Made.Outer;
}

uint32_t Interpreter::runBothArms(Activation &A, uint32_t Block,
                                  const Value &Condition) {
  const Flow::Branch &Arms = A.Graph.branchAt(Block);
  if (llvm::is_contained(A.Doubts, Block) ||
      A.Doubts.size() == MaxNestedDoubts) {
    // A loop has come back here, and its further rounds are left out.
    for (const Effects &Arm : Arms.Arms) {
      forgetChanges(Own.mark(), Arm);
      skip({{}, Arm.WritesMemory});
    }
    return Arms.Join;
  }
  const Certainty Before = std::exchange(Sure, Certainty::Doubtful);
  const llvm::SaveAndRestore Edge(
      IsAtEdge, IsAtEdge || !Condition.has(Trait::Data | Trait::Opaque));
  const llvm::SaveAndRestore Picked(
      Guards.PicksThreads, Guards.PicksThreads || Condition.has(Trait::Placed));
  const auto Loops = A.Loops;
  std::array<std::optional<Barrier>, 2> Reached;
  std::array<bool, 2> UsesShared = {};
  A.Doubts.push_back(Block);
  for (const unsigned Arm : {0, 1}) {
    const Locals::Mark Start = Own.mark();
    const size_t Touches = Out.Touches.size(), Barriers = Out.Barriers.size();
    if (!runUntil(A, A.F.Blocks[Block].Successors[Arm], Arms.Join) &&
        HasStopped)
      return Flow::NoBlock;
    A.Loops = Loops;
    forgetChanges(Start, Arms.Arms[Arm]);
    if (Out.Barriers.size() != Barriers)
      Reached[Arm] = Out.Barriers[Barriers];
    UsesShared[Arm] = llvm::any_of(
        llvm::drop_begin(Out.Touches, Touches), [&](const Touch &Each) {
          return Each.Address.Target &&
                 Kinds[Each.Address.Target.index()] == Region::Kind::Shared;
        });
  }
  A.Doubts.pop_back();
  Sure = Before;
  if (const bool Waits = Reached[1].has_value();
      Reached[0].has_value() != Waits && Reached[Waits]->At &&
      Sure != Certainty::Doubtful && Condition.has(Trait::Data) &&
      !Condition.has(Trait::Opaque | Trait::Coarse))
    Out.DataForks.push_back({&A.F.Blocks[Block], Condition.identity(),
                             *Reached[Waits], UsesShared[!Waits],
                             Out.Touches.size(), Out.Barriers.size()});
  return Arms.Join;
}

uint32_t Interpreter::branch(Activation &A, uint32_t Block,
                             const Value &Condition,
                             llvm::SmallVectorImpl<Assumption> &Open) {
  const ir::Block &B = A.F.Blocks[Block];
  use(Condition);
  const bool IsDecided = Condition.Target || Condition.Token == 0;
  bool Holds = Condition.Target || Condition.Number != 0;
  // An assertion is a fact.
  if (!A.Graph.returnsFrom(B.Successors[0]) ||
      !A.Graph.returnsFrom(B.Successors[1])) {
    const bool IsSure = IsDecided && Sure == Certainty::Certain &&
                        !Condition.has(Trait::Assumed);
    return B
        .Successors[IsSure ? !Holds : !A.Graph.returnsFrom(B.Successors[0])];
  }
  const Flow::Branch &Arms = A.Graph.branchAt(Block);
  if (Condition.has(Trait::ByThread) && !std::exchange(HaveParted, true))
    A.Reunion = Arms.Join;
  if (!IsDecided && !Condition.Likely && Condition.has(Trait::ByThread))
    return runBothArms(A, Block, Condition);
  if (!IsDecided || Condition.has(Trait::Assumed))
    Holds = assume(Arms, Block, Condition.Target ? Value::number(1) : Condition,
                   Open);
  else if (Condition.has(Trait::ByBlock))
    Out.Route = mix(Out.Route, Block * 2 + Holds);
  else if (Condition.has(Trait::ByThread))
    Out.RouteInBlock = mix(Out.RouteInBlock, Block * 2 + Holds);
  if (Arms.Arms[0].HasBarrier || Arms.Arms[1].HasBarrier)
    Out.Forks.push_back({&B, Holds,
                         IsDecided && !Condition.has(Trait::Assumed) &&
                                 Sure != Certainty::Doubtful
                             ? Certainty::Certain
                             : Certainty::Assumed,
                         Arms.Stays.has_value(), Out.Touches.size(),
                         Out.Barriers.size()});
  return B.Successors[!Holds];
}

bool Interpreter::runUntil(Activation &A, uint32_t Block, uint32_t Stop) {
  llvm::SmallVector<Assumption, 4> Open;
  while (Block != Flow::NoBlock) {
    const bool IsAtEnd = Block == Stop || Block == A.F.ExitBlock;
    const auto *Met = llvm::find_if(Open, [&](const Assumption &Each) {
      return IsAtEnd || Each.Of->Join == Block;
    });
    for (const size_t Left = Met - Open.begin(); Open.size() != Left;)
      close(Open.pop_back_val());
    if (IsAtEnd)
      return true;
    if (Block == A.Reunion) {
      A.Reunion = Flow::NoBlock;
      HaveParted = false;
    }
    if (const uint32_t Next = countRound(A, Block); Next != Block) {
      Block = Next;
      continue;
    }
    const ir::Block &B = A.F.Blocks[Block];
    if (!runBlock(B))
      return false;
    Out.HasTrapped |= B.Successors.empty() && Sure == Certainty::Certain;
    Block = B.Successors.size() == 2
                ? branch(A, Block, Value(Registers[Base + B.Condition]), Open)
            : B.Successors.empty() ? Flow::NoBlock
                                   : B.Successors[0];
  }
  return false;
}

} // namespace cudalint::device
