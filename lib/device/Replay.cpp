//===- Replay.cpp - Chooses the threads of a launch to run ----------------===//

#include "device/Replay.h"
#include "device/Thread.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"
#include <map>

namespace cudalint::device {

static constexpr uint64_t CornerSteps = 150'000;
static constexpr ThreadLimits ForCorner = {20'000, 260, 70};
/// The first and the last thread also get to the end of longer loops.
static constexpr ThreadLimits ForLongCorner = {60'000, 4'200, 4'200};
static constexpr uint64_t BlockSteps = 400'000;
static constexpr ThreadLimits ForBlock = {20'000, 70, 12};

static void collect(const Trace &Thread, Faults &Found) {
  Found.HasTrapped |= Thread.HasTrapped;
  for (const Misstep &New : Thread.Missteps) {
    const auto Old = llvm::find_if(Found.Missteps, [&](const Misstep &Each) {
      return Each.At == New.At && Each.Written == New.Written;
    });
    // The access that only just misses is the easiest to understand.
    if (Old == Found.Missteps.end())
      Found.Missteps.push_back(New);
    else if (Old->Is == New.Is &&
             std::abs(New.Address.Number) < std::abs(Old->Address.Number))
      *Old = New;
  }
}

namespace {

class CornerSearch {
public:
  CornerSearch(Code &Known, Setup &Launch)
      : Launch(Launch), Threads(Known, Launch) {}
  Faults run() &&;

private:
  /// \p Place counts threads across the whole grid.
  ThreadId threadAt(const Index &Place) const;
  using Corners = llvm::SmallSetVector<int64_t, 8>;

  /// Null if the steps have run out.
  const Trace *runAt(const Index &Place);
  void addBoundaries(unsigned Axis, uint64_t Trace::*Route, int64_t First,
                     int64_t Last, Corners &Into, Index Place = {});
  Corners cornersOn(unsigned Axis);
  std::optional<Shortfall> findShortfall(unsigned Axis);

  Setup &Launch;
  Interpreter Threads;
  std::map<Index, Trace> Traces;
  uint64_t Steps = 0;
  Faults Found;
};

} // namespace

ThreadId CornerSearch::threadAt(const Index &Place) const {
  ThreadId Which;
  for (const unsigned Axis : llvm::seq(ir::AxisCount)) {
    Which.Block[Axis] = Place[Axis] / Launch.Block[Axis];
    Which.Thread[Axis] = Place[Axis] % Launch.Block[Axis];
  }
  return Which;
}

const Trace *CornerSearch::runAt(const Index &Place) {
  if (const auto Known = Traces.find(Place); Known != Traces.end())
    return &Known->second;
  if (Steps > CornerSteps)
    return nullptr;
  const Trace &Thread = Traces[Place] = Threads.run(threadAt(Place), ForCorner);
  Steps += Thread.Steps;
  collect(Thread, Found);
  return &Thread;
}

/// Adds the threads from \p First to \p Last on either side of a change of
/// route, along the line through \p Place.
void CornerSearch::addBoundaries(unsigned Axis, uint64_t Trace::*Route,
                                 int64_t First, int64_t Last, Corners &Into,
                                 Index Place) {
  constexpr unsigned MaxBoundaries = 3;
  const auto RouteAt = [&](int64_t Position) -> uint64_t {
    Place[Axis] = Position;
    const Trace *Thread = runAt(Place);
    return Thread ? Thread->*Route : 0;
  };
  // From the far end, since that is where the guards are.
  for (int64_t High = Last, Count = 0; Count != MaxBoundaries; ++Count) {
    const int64_t Half = First + (High - First) / 2;
    int64_t Low = RouteAt(High) != RouteAt(Half) ? Half : First;
    if (RouteAt(High) == RouteAt(Low))
      break;
    for (const uint64_t Far = RouteAt(High); High - Low > 1;) {
      const int64_t Middle = Low + (High - Low) / 2;
      (RouteAt(Middle) == Far ? High : Low) = Middle;
    }
    Into.insert(Low);
    Into.insert(std::exchange(High, Low));
  }
}

CornerSearch::Corners CornerSearch::cornersOn(unsigned Axis) {
  const int64_t Last = Launch.Grid[Axis] * Launch.Block[Axis] - 1;
  Corners Places;
  Places.insert(Last);
  addBoundaries(Axis, &Trace::Route, 0, Last, Places);
  // One thread often speaks for its block, or for its warp.
  Places.insert(Last + 1 - Launch.Block[Axis]);
  if (Axis == 0 && Launch.Block[Axis] % WarpSize == 0)
    Places.insert(Last + 1 - WarpSize);
  Places.insert(0);
  Places.insert(Launch.Block[Axis] - 1);
  return Places;
}

std::optional<Shortfall> CornerSearch::findShortfall(unsigned Axis) {
  const auto IsResult = [&](const Touch &Each) {
    return Each.Is == Touch::Kind::Write && !isShared(Launch, Each);
  };
  ThreadId Beyond;
  Beyond.Block[Axis] = Launch.Grid[Axis];
  const Trace Next = Threads.run(Beyond, ForCorner);
  const auto IsDone = [&](const Touch &Wanted) {
    return llvm::any_of(
        llvm::make_second_range(Traces), [&](const Trace &Real) {
          return llvm::any_of(Real.Touches, [&](const Touch &Each) {
            return Each.Address.identity() == Wanted.Address.identity();
          });
        });
  };
  const auto Missing = llvm::find_if(Next.Touches, [&](const Touch &Each) {
    return IsResult(Each) && Each.Sure == Certainty::Certain &&
           !Each.Address.has(Trait::Opaque | Trait::Data) && !IsDone(Each);
  });
  if (Missing == Next.Touches.end() || !Next.Missteps.empty() ||
      Next.ReadsGridSize[Axis])
    return std::nullopt;
  for (const Trace &Real : llvm::make_second_range(Traces))
    if (Real.HasCutLoop || !Real.HasEnded)
      return std::nullopt;
  ThreadId Further = Beyond;
  for (const unsigned Each : llvm::seq(ir::AxisCount))
    Further.Thread[Each] = Launch.Block[Each] > 1;
  Further.Block[Axis] += volumeOf(Launch.Block) == 1;
  // Only a guard says where the work ends.
  Beyond.Block[Axis] = std::max<int64_t>(64 * Launch.Grid[Axis], 1 << 16);
  if (const Trace Far = Threads.run(Beyond, ForCorner);
      !Far.HasEnded || llvm::any_of(Far.Touches, IsResult))
    return std::nullopt;
  return Shortfall{
      Axis,
      {*Missing, Next.Of},
      llvm::none_of(Threads.run(Further, ForCorner).Touches, IsResult)};
}

Faults CornerSearch::run() && {
  Index Last;
  for (const unsigned Axis : llvm::seq(ir::AxisCount))
    Last[Axis] = Launch.Grid[Axis] * Launch.Block[Axis] - 1;
  std::vector<Trace> Long;
  for (const Index &Place : {Index{}, Last}) {
    runAt(Place);
    if (const Trace &Short = Traces[Place];
        Short.HasCutLoop || Short.Steps > ForCorner.Steps)
      collect(Long.emplace_back(Threads.run(threadAt(Place), ForLongCorner)),
              Found);
  }
  std::array Places = {cornersOn(0), cornersOn(1), cornersOn(2)};
  const auto RunCorners = [&] {
    for (const int64_t Z : Places[2])
      for (const int64_t Y : Places[1])
        for (const int64_t X : Places[0])
          runAt({X, Y, Z});
  };
  RunCorners();
  // The steps that are left go to the guards within the last block.
  for (const unsigned Axis : llvm::seq(ir::AxisCount))
    addBoundaries(Axis, &Trace::RouteInBlock,
                  Last[Axis] + 1 - Launch.Block[Axis], Last[Axis],
                  Places[Axis]);
  const bool HasGaps = llvm::any_of(Launch.Regions, [](const Region &Each) {
    return !Each.SetParts.empty();
  });
  // A stencil reads the border of a buffer from the corners of its interior.
  if (HasGaps)
    for (const unsigned Axis : llvm::seq(ir::AxisCount))
      addBoundaries(Axis, &Trace::Route, 0, Last[Axis], Places[Axis],
                    {Last[0] / 2, Last[1] / 2, Last[2] / 2});
  RunCorners();
  for (const unsigned Axis : llvm::seq(ir::AxisCount))
    if (Launch.IsGridKnown[Axis] && !Found.Uncovered)
      Found.Uncovered = findShortfall(Axis);
  if (HasGaps) {
    llvm::SmallVector<const Trace *> All(llvm::make_pointer_range(Long));
    for (const Trace &Each : llvm::make_second_range(Traces))
      All.push_back(&Each);
    Found.GapReads = findGapReads(Launch, All);
  }
  return std::move(Found);
}

Faults replayCorners(Code &Known, Setup &Launch) {
  // Of a grid of unknown size, only the first block is sure to exist.
  const llvm::SaveAndRestore Whole(Launch.Grid);
  for (const unsigned Axis : llvm::seq(ir::AxisCount))
    if (!Launch.IsGridKnown[Axis])
      Launch.Grid[Axis] = 1;
  return CornerSearch(Known, Launch).run();
}

std::optional<Deed> findUnguardedWrite(Code &Known, Setup &Launch,
                                       unsigned Axis) {
  Interpreter Threads(Known, Launch);
  const int64_t Size = Launch.Block[Axis], End = Launch.Grid[Axis] * Size;
  const auto RunAt = [&](int64_t Place) {
    ThreadId Which;
    Which.Block[Axis] = Place / Size;
    Which.Thread[Axis] = Place % Size;
    return Threads.run(Which, ForCorner);
  };
  const Trace First = RunAt(0), Second = RunAt(1), Last = RunAt(End - 1);
  if (!Last.HasEnded || Last.Route != 0)
    return std::nullopt;
  for (const auto &[A, B, Z] :
       llvm::zip(First.Touches, Second.Touches, Last.Touches)) {
    const int64_t Stride = B.Address.Number - A.Address.Number;
    if (Z.Is == Touch::Kind::Write && Z.Sure == Certainty::Certain &&
        Z.Written && Z.At == A.At && !Z.Address.Target &&
        Z.Address.Token == A.Address.Token &&
        !Z.Address.has(Trait::Opaque | Trait::Data | Trait::Assumed) &&
        Stride > 0 && Z.Address.Number - A.Address.Number == Stride * (End - 1))
      return Deed{Z, Last.Of};
  }
  return std::nullopt;
}

/// The ranks of a block, those first that most often meet another thread.
static llvm::SmallSetVector<int64_t, 32> ranksToRun(const Index &Sizes,
                                                    bool WantsAll) {
  const int64_t Count = volumeOf(Sizes);
  llvm::SmallSetVector<int64_t, 32> Ranks;
  for (const int64_t Rank :
       {int64_t(0), int64_t(1), Count - 1, WarpSize, Sizes[0], int64_t(2),
        WarpSize - 1, WarpSize + 1, Count / 2, Count / 4, 2 * WarpSize,
        Sizes[0] * Sizes[1]})
    if (Rank < Count)
      Ranks.insert(Rank);
  if (WantsAll)
    Ranks.insert_range(llvm::seq(Count));
  return Ranks;
}

static std::vector<Trace> runBlock(Interpreter &Threads, const Setup &Launch,
                                   const Index &Block, bool WantsAll,
                                   uint64_t Steps, Faults &Found) {
  const Index &Sizes = Launch.Block;
  std::vector<Trace> Traces;
  for (const int64_t Rank : ranksToRun(Sizes, WantsAll)) {
    const Trace &Thread = Traces.emplace_back(
        Threads.run({Block,
                     {Rank % Sizes[0], Rank / Sizes[0] % Sizes[1],
                      Rank / Sizes[0] / Sizes[1]}},
                    ForBlock));
    if (Block == Index{} || Launch.IsGridKnown == std::array{true, true, true})
      collect(Thread, Found);
    if (Thread.Steps >= Steps)
      break;
    Steps -= Thread.Steps;
  }
  return Traces;
}

void replayBlock(Code &Known, Setup &Launch, Faults &Found) {
  Interpreter Threads(Known, Launch);
  const bool Cooperates = Known.effectsOf(*Launch.Kernel).HasBarrier ||
                          llvm::any_of(Launch.Regions, [](const Region &Each) {
                            return Each.Is == Region::Kind::Shared &&
                                   (Each.Name || Each.Extent != 0);
                          });
  const std::vector<Trace> First =
      runBlock(Threads, Launch, {}, Cooperates, BlockSteps, Found);
  std::vector<Trace> Others;
  for (const unsigned Axis : llvm::seq(ir::AxisCount)) {
    Index Second = {};
    Second[Axis] = 1;
    if (Launch.Grid[Axis] > 1)
      llvm::move(runBlock(Threads, Launch, Second, /*WantsAll=*/false,
                          BlockSteps / 16, Found),
                 std::back_inserter(Others));
  }
  Found.Divergences = findDivergences(Launch, First);
  if (Found.Divergences.empty())
    Found.Races = findRaces(Launch, First, Others);
  Found.UnsetReads = findUnsetReads(Launch, First);
}

} // namespace cudalint::device
