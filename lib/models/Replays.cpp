//===- Replays.cpp - Chooses the witnesses for a launch -------------------===//

#include "models/Replays.h"
#include "device/Replay.h"
#include "models/GridFormulas.h"
#include "models/Launches.h"
#include "llvm/Support/TimeProfiler.h"

namespace cudalint::models {

using symbolic::Symbols;
using symbolic::Witness;

static constexpr unsigned MaxReplaysEach = 12;
/// Sizes that any block or tile divides, and sizes that none does.
static constexpr std::array<int64_t, 5> RoundSizes = {4096, 1024, 256, 64, 32};
static constexpr std::array<int64_t, 4> AwkwardSizes = {1001, 201, 37, 7};
static constexpr std::array<int64_t, 7> BlockSizes = {256, 1024, 128, 4096,
                                                      64,  32,   16};

/// The open symbols of \p Sizes that a witness may choose.
static Symbols freeSymbolsOf(llvm::ArrayRef<const Term *> Sizes,
                             Witness &Values) {
  Symbols Open;
  for (const Term *Each : Sizes)
    Values.addOpenSymbols(*Each, Open);
  Open.remove_if([](const Term *Each) { return !Each->isFree(); });
  return Open;
}

std::optional<Replays::Prepared> Replays::prepare(const Request &R,
                                                  Witness &Values) {
  const Launch &Event = *R.Shape.Of;
  const LaunchShape Shape = shapeOf(Event, R.Grid, R.Block, Values);
  Replay Run;
  Run.Shape = &R.Shape;
  Run.Launch.Kernel = Event.Kernel;
  for (const unsigned Axis : llvm::seq(ir::AxisCount)) {
    // A grid that is computed is meant to have more than one block.
    const bool MayGrow = Shape.Formulas[Axis].Divides ||
                         R.Grid[Axis]->unnamed().isFree() ||
                         !R.Grid[Axis]->IsOpaque;
    Run.Launch.IsGridKnown[Axis] = Shape.Grid[Axis].has_value();
    Run.Launch.Grid[Axis] =
        Shape.Grid[Axis].value_or(MayGrow && !R.Grid[Axis]->HasChoice &&
                                          !isBounded(*R.Grid[Axis], R.S, Make)
                                      ? 2
                                      : 1);
    Run.Launch.Block[Axis] = Shape.Block[Axis].value_or(0);
    if (Run.Launch.Grid[Axis] <= 0 || Run.Launch.Block[Axis] <= 0)
      return std::nullopt;
  }
  const uint32_t Bound = Event.Kernel->MaxThreads;
  if (!Shape.brokenLimit().empty() ||
      (Bound != 0 && device::volumeOf(Run.Launch.Block) > Bound) ||
      !Values.allows(R.S.Taken))
    return std::nullopt;
  SetupBuilder Builder(E, Places, Buffers, R.S, Values);
  Builder.build(*Event.Where.At, Run);
  for (const auto &[Own, Buffer] : Run.Objects)
    Run.Launch.Regions[Own].IsAligned &= !Host.testsAlignmentOf(Buffer);
  return Prepared{std::move(Run), std::move(Builder.OpenExtents),
                  std::move(Builder.ChosenRegions), Builder.Signature};
}

std::optional<Replays::Prepared>
Replays::prepare(const Request &R, const Symbols &Free,
                 llvm::ArrayRef<int64_t> Candidates) {
  for (const int64_t Value :
       Free.empty() ? llvm::ArrayRef<int64_t>() : Candidates) {
    Witness Chosen = R.Default.with(Free, Value);
    std::optional<Prepared> Next = prepare(R, Chosen);
    // Nothing says that the code is meant for more than an `int` can index.
    if (Next &&
        llvm::all_of(Next->ChosenRegions.keys(), [&](Id<device::Region> Each) {
          return Next->Run.Launch.Regions[Each].Extent <= INT32_MAX;
        }))
      return Next;
  }
  return std::nullopt;
}

/// Whether the replay could show anything new, and its launch may have another.
bool Replays::admit(const Prepared &Next) {
  const ir::Range &Place = M[Next.Run.Shape->Of->Where.At->Written].Where;
  unsigned &Count = Counts[{Place.In, Place.Begin}];
  return Count < MaxReplaysEach &&
         Done.try_emplace({Next.Run.Launch.Kernel, Next.Signature}).second &&
         ++Count;
}

void Replays::record(Replay Run) {
  const device::Faults &Found = Run.Found;
  if (!Found.Missteps.empty() || !Found.Races.empty() ||
      !Found.Divergences.empty() || !Found.UnsetReads.empty() ||
      !Found.GapReads.empty() || Found.Uncovered || Found.Surplus ||
      Found.Unguarded)
    Seen.Replays.push_back(std::move(Run));
}

/// Records the unset reads of an earlier replay that was like \p Next.
void Replays::recall(Prepared Next) {
  Next.Run.Found = Done.lookup({Next.Run.Launch.Kernel, Next.Signature});
  record(std::move(Next.Run));
}

void Replays::runInFull(Prepared &Next) {
  Replay &Run = Next.Run;
  Run.Found = replayCorners(Known, Run.Launch);
  replayBlock(Known, Run.Launch, Run.Found);
  device::Faults &Kept = Done[{Run.Launch.Kernel, Next.Signature}];
  Kept.GapReads = Run.Found.GapReads;
  llvm::copy_if(
      Run.Found.UnsetReads, std::back_inserter(Kept.UnsetReads),
      [&](const device::Deed &Read) { return !isShared(Run.Launch, Read); });
}

void Replays::replayDefault(Request &R) {
  std::optional<Prepared> Next = prepare(R, R.Default);
  if (!Next)
    return replayAnyBlock(R);
  const llvm::SmallVector<const Term *> OpenExtents = Next->OpenExtents;
  if (!admit(*Next))
    return recall(std::move(*Next));
  runInFull(*Next);
  record(std::move(Next->Run));
  for (const Term *Extent : OpenExtents)
    replayAnySize(R, *Extent);
  replayAnyGrid(R);
  replayLibraryGuard(R);
}

/// What would be wrong with a block of any size.
std::optional<Replay>
Replays::replayBlockOf(const Request &R, const Symbols &Size,
                       llvm::ArrayRef<int64_t> Candidates) {
  std::optional<Prepared> Next = prepare(R, Size, Candidates);
  if (!Next)
    return std::nullopt;
  if (!admit(*Next)) {
    recall(std::move(*Next));
    return std::nullopt;
  }
  runInFull(*Next);
  Replay &Run = Next->Run;
  const device::Faults Found = std::exchange(Run.Found, {});
  device::Faults &Kept = Done[{Run.Launch.Kernel, Next->Signature}];
  Kept.GapReads.clear();
  std::vector<device::Deed> &Unset = Kept.UnsetReads;
  llvm::erase_if(Unset, [&](const device::Deed &Read) {
    return !Run.Launch.Regions[Read.Address.Target].IsNeverSet;
  });
  if (Found.HasTrapped || !Found.Missteps.empty()) {
    Unset.clear();
    return std::nullopt;
  }
  Run.Found.UnsetReads = Unset;
  llvm::copy_if(Found.Races, std::back_inserter(Run.Found.Races),
                [&](const device::Race &Each) {
                  return isShared(Run.Launch, Each.Write);
                });
  llvm::copy_if(Found.Divergences, std::back_inserter(Run.Found.Divergences),
                std::mem_fn(&device::Divergence::IsByData));
  return std::move(Run);
}

void Replays::replayAnyBlock(Request &R) {
  Symbols Open;
  for (const Term *Each : R.Block)
    R.Default.addOpenSymbols(*Each, Open);
  const bool IsFree = llvm::all_of(Open, std::mem_fn(&Term::isFree));
  if (!IsFree && (Open.size() != 1 || Open.front()->Varies))
    return;
  std::optional<Replay> Run = replayBlockOf(R, Open, BlockSizes);
  if (!Run)
    return;
  // A size from code out of sight may be one warp, so a fault must show there
  // too.
  if (!IsFree &&
      !(Run->Found.Races.empty() && Run->Found.Divergences.empty())) {
    const std::optional<Replay> Small =
        replayBlockOf(R, Open, device::WarpSize);
    if (!Small || device::volumeOf(Small->Launch.Block) > device::WarpSize)
      return;
    llvm::erase_if(Run->Found.Races, [&](const device::Race &Each) {
      return llvm::none_of(Small->Found.Races, [&](const device::Race &Other) {
        return Other.Write.At == Each.Write.At;
      });
    });
    if (Small->Found.Divergences.empty())
      Run->Found.Divergences.clear();
  }
  record(std::move(*Run));
}

/// Chooses just the symbols of one buffer's size, so that no other number can
/// be blamed.
void Replays::replayAnySize(Request &R, const Term &Extent) {
  const Symbols Free = freeSymbolsOf(&Extent, R.Default);
  if (llvm::any_of(Free,
                   [&](const Term *Each) { return Host.mayHaveVetted(Each); }))
    return;
  const auto Overruns =
      [&](llvm::ArrayRef<int64_t> Candidates) -> std::optional<Replay> {
    std::optional<Prepared> Next = prepare(R, Free, Candidates);
    if (!Next || Next->ChosenRegions.empty() || !admit(*Next))
      return std::nullopt;
    const device::Faults Found = replayCorners(Known, Next->Run.Launch);
    for (const device::Misstep &Each : Found.Missteps)
      if (const Term *Size = Next->ChosenRegions.lookup(Each.Address.Target);
          Size && !Found.HasTrapped &&
          Each.Is == device::Misstep::Kind::OutOfBounds &&
          freeSymbolsOf(Size, R.Default).size() == Free.size())
        Next->Run.Found.Missteps.push_back(Each);
    return Next->Run.Found.Missteps.empty()
               ? std::nullopt
               : std::optional(std::move(Next->Run));
  };
  // A grid that is rounded up shows that the code means to handle any size.
  const bool TakesAnySize =
      llvm::any_of(llvm::seq(ir::AxisCount), [&](unsigned Axis) {
        return R.Shape.Formulas[Axis].RoundsUp &&
               llvm::any_of(
                   freeSymbolsOf(R.Grid[Axis], R.Default),
                   [&](const Term *Each) { return Free.contains(Each); });
      });
  std::optional<Replay> Awkward = Overruns(AwkwardSizes);
  if (Awkward && (TakesAnySize || Overruns(RoundSizes)))
    record(std::move(*Awkward));
}

void Replays::replayAnyGrid(Request &R) {
  const GridFormula &Formula = R.Shape.Formulas[0];
  if (R.Shape.Grid[0] ||
      !(Formula.CeilsInteger ||
        (Formula.Divisor && Formula.Divisor > R.Shape.Block[0])))
    return;
  const Symbols Free = freeSymbolsOf(R.Grid[0], R.Default);
  // Of `last - first`, only one can be large.
  for (const Term *Large : Free) {
    Symbols One;
    One.insert(Large);
    Witness Chosen = R.Default.with(Free, 0).with(
        One, Formula.CeilsInteger ? AwkwardSizes.front() : RoundSizes.front());
    std::optional<Prepared> Next = prepare(R, Chosen);
    if (!Next || Next->Run.Launch.Grid[0] < 2 || !admit(*Next))
      continue;
    Next->Run.Found.Uncovered =
        replayCorners(Known, Next->Run.Launch).Uncovered;
    return record(std::move(Next->Run));
  }
}

/// A library's buffers have no known size, but its grid says how many elements
/// are meant.
void Replays::replayLibraryGuard(Request &R) {
  if (E.Graph.hasCallers(*R.Shape.Of->Where.In->entry().Function))
    return;
  // Of the factors of a size, one is large and the others are 1.
  Symbols Large, Free;
  for (const auto &[Blocks, Formula] :
       llvm::zip_equal(R.Grid, R.Shape.Formulas)) {
    const Symbols Own = freeSymbolsOf(Blocks, R.Default);
    if (!Own.empty() && Formula.RoundsUp && !Formula.CeilsInteger)
      Large.insert(Own.front());
    Free.insert_range(Own);
  }
  if (Large.empty() || llvm::any_of(Free, [&](const Term *Each) {
        return Host.mayHaveVetted(Each);
      }))
    return;
  const auto PrepareFor = [&](int64_t Size) {
    Witness Chosen = R.Default.with(Free, 1).with(Large, Size);
    return prepare(R, Chosen);
  };
  replayLooseGuard(PrepareFor);
  // A limit on the size may be that of a buffer with room to spare.
  if (llvm::none_of(R.Grid, [&](const Term *Blocks) {
        return isBounded(*Blocks, R.S, Make) && !Blocks->constant();
      }))
    replayMissingGuard(PrepareFor);
}

/// With whole blocks, a guard that admits one more asks for a thread that is
/// not there; with any other size, that thread is.
void Replays::replayLooseGuard(PrepareForSize PrepareFor) {
  std::optional<Prepared> Whole = PrepareFor(RoundSizes.front());
  if (!Whole || !admit(*Whole))
    return;
  const LaunchShape &Shape = *Whole->Run.Shape;
  const std::optional<device::Shortfall> Left =
      replayCorners(Known, Whole->Run.Launch).Uncovered;
  if (!Left || !Shape.Formulas[Left->Axis].RoundsUp || Shape.Grid[Left->Axis] ||
      !Left->IsOneIndex || Left->Missing.Address.Target)
    return;
  // One element less has the same grid, with that thread in it.
  std::optional<Prepared> Less = PrepareFor(RoundSizes.front() - 1);
  if (!Less || Less->Run.Launch.Grid != Whole->Run.Launch.Grid)
    return;
  Less->Run.Found.Surplus = Left->Missing;
  record(std::move(Less->Run));
}

/// A kernel that is meant for padded buffers has no need of their length. One
/// that takes the length and never reads it has lost its guard.
void Replays::replayMissingGuard(PrepareForSize PrepareFor) {
  constexpr int64_t Count = AwkwardSizes.front();
  std::optional<Prepared> Next = PrepareFor(Count);
  if (!Next)
    return;
  Replay &Run = Next->Run;
  Id<ir::Variable> Ignored;
  for (const auto &[Parameter, Given] :
       llvm::zip(Run.Launch.Kernel->Parameters, Run.Launch.Arguments)) {
    if (!Given.isNumber() || Given.Number < Count ||
        !M.is(M[Parameter].OfType, ir::Type::Kind::Integer))
      continue;
    // A larger number may be the padded length.
    if (Given.Number > Count || M[Parameter].Reads != 0 ||
        M[Parameter].Name.empty())
      return;
    Ignored = Parameter;
  }
  for (const unsigned Axis : llvm::seq(ir::AxisCount)) {
    const int64_t Size = Run.Launch.Block[Axis];
    if (!Ignored || Run.Shape->Grid[Axis] || Count % Size == 0 ||
        Run.Launch.Grid[Axis] != llvm::divideCeilSigned(Count, Size))
      continue;
    if (const auto Write = findUnguardedWrite(Known, Run.Launch, Axis)) {
      Run.Found.Unguarded = {*Write, Ignored, Count};
      return record(std::move(Run));
    }
  }
}

void Replays::onLaunch(const Launch &Event, Paths &P) {
  if (Event.IsGuessed)
    return;
  const llvm::TimeTraceScope Trace("Replay");
  const ir::Instruction &I = *Event.Where.At;
  const auto ByDefault = llvm::find_if(P, [](const State &S) {
    return Witness(/*UsesDefaults=*/true).allows(S.Taken);
  });
  State &S = ByDefault != P.end() ? *ByDefault : P.front();
  Witness Default(/*UsesDefaults=*/ByDefault != P.end());
  if (!Default.allows(S.Taken))
    return;
  const Launch::Dimensions Grid = measure(E, I, ir::GridArgument, S);
  Launch::Dimensions Block = measure(E, I, ir::BlockArgument, S);
  // As in `if (threads == 64) sum<64><<<blocks, threads>>>`.
  for (const Term *&Size : Block)
    if (const std::optional<int64_t> Most = S.Known.ceiling(*Size->Value, Make);
        Most && !Size->constant() && Most == S.Known.floor(*Size->Value, Make))
      Size = Make.literal(*Most);
  LaunchShape &Shape =
      Seen.Shapes.emplace_back(shapeOf(Event, Grid, Block, Default));
  if (llvm::all_of(Block,
                   [&](const Term *Size) { return isBounded(*Size, S, Make); }))
    Shape.IsSwapped = Shape.HasBlockOfAll = false;
  constexpr int64_t LeastLimit = 64;
  for (const Term *Size : llvm::concat<const Term *const>(
           Grid, Block, llvm::ArrayRef(Event.SharedBytes)))
    Shape.IsWithinLimit |=
        Size && Size->constant() > LeastLimit && isCompared(*Size, S);
  Request R{Shape, S, Grid, Block, std::move(Default)};
  if (const ir::Function *Kernel = Event.Kernel;
      Kernel && !Event.IsPutOff && Kernel->hasBody() && !Kernel->HasErrors &&
      !Kernel->TestsArchitecture)
    replayDefault(R);
}

} // namespace cudalint::models
