//===- Losses.cpp - Which lost pointers are leaks -------------------------===//

#include "models/Losses.h"
#include "models/Routes.h"
#include "symbolic/Witness.h"

namespace cudalint::models {

using symbolic::Path;
using symbolic::Symbols;
using Kind = Leak::Kind;

static Symbols symbolsOf(const Term &Number) {
  Symbols Open;
  symbolic::Witness(/*UsesDefaults=*/false).addOpenSymbols(Number, Open);
  return Open;
}

/// The branches since \p Start, but for those that keep a loop going.
static llvm::SmallVector<const Path *, 2> choicesSince(const Path *Start,
                                                       const Path *Taken) {
  llvm::SmallVector<const Path *, 2> Branches = branchesSince(Start, Taken);
  llvm::erase_if(Branches, [](const Path *Each) { return Each->IsLoopTest; });
  return Branches;
}

/// The same, with those of all the ways that have met since.
static llvm::SmallVector<const Path *> choicesOfAnyWay(const Path *Start,
                                                       const Path *Taken) {
  constexpr size_t MaxSteps = 256;
  llvm::SmallSetVector<const Path *, 8> Steps;
  Steps.insert(Taken);
  llvm::SmallVector<const Path *> Choices;
  for (size_t Next = 0; Next != std::min(Steps.size(), MaxSteps); ++Next) {
    const Path *Step = Steps[Next];
    if (!Step || Step == Start)
      continue;
    if (Step->Condition && !Step->IsLoopTest)
      Choices.push_back(Step);
    // A meeting that some branch follows has no bearing on why the path is
    // here.
    if (!Step->Condition && Choices.empty())
      Steps.insert_range(Step->Ways);
    Steps.insert(Step->Parent);
  }
  return Choices;
}

static Route routeSince(const Path *Start, const Path *Taken) {
  Route Found;
  for (const Path *Each : choicesSince(Start, Taken))
    Found.Branches.push_back({Each->Written, Each->Holds});
  return Found;
}

void Losses::noteDeparture(Scope From) {
  if (std::exchange(LastDeparture, From) != From || Departures.empty())
    Departures.push_back(0);
  ++Departures.back();
}

/// Whether the path is here because CUDA failed, or the block is empty.
Losses::Trouble Losses::troubleOf(const Loss &Found, const State &S) const {
  const Term *Bytes = Found.Event.Allocation->number(api::Role::Bytes);
  const Symbols Sizes = Bytes ? symbolsOf(*Bytes) : Symbols();
  Trouble Worst = Found.Event.Exit && S.Taken != Found.Born && mayHaveEnded(S)
                      ? Trouble::Possible
                      : Trouble::None;
  for (const Path *Step :
       choicesOfAnyWay(commonStart(Found.Born, S.Taken), S.Taken)) {
    for (const Term *Tested : symbolsOf(*Step->Condition)) {
      if (Statuses.contains(Tested->Value)) {
        const std::optional<bool> Failed = S.Known.decide(*Tested, Make);
        if (Failed == true)
          return Trouble::Certain;
        if (!Failed)
          Worst = Trouble::Possible;
      } else if (Tested->Varies ||
                 (Sizes.contains(Tested) &&
                  S.Known.ceiling(*Tested->Value, Make).value_or(1) <= 0)) {
        Worst = Trouble::Possible;
      }
    }
  }
  return Worst;
}

void Losses::addAtExit(const Loss &Found, const State &S) {
  const Trouble Met = troubleOf(Found, S);
  if (Met == Trouble::Certain)
    return;
  Candidate New{Found, Departures.size(),
                Met == Trouble::None &&
                    commonStart(Found.Born, S.Taken) == Found.Born};
  if (New.IsSure && !New.Event.Exit && isEvidentlyFeasible(nullptr, S.Taken))
    New.Event.Via = routeSince(Found.Born, S.Taken);
  Candidates[Found.Event.Allocation->Allocated].push_back(std::move(New));
}

void Losses::addOverwritten(const Loss &Found, const State &S) {
  const Path *Start = commonStart(Found.Born, S.Taken);
  const auto Choices = choicesSince(Start, S.Taken);
  // An unknown may be the flag which says that nothing is allocated yet.
  const auto IsOnInput = [](const Path *Step) {
    return llvm::all_of(symbolsOf(*Step->Condition),
                        [](const Term *Each) { return Each->isFree(); });
  };
  const bool IsSure =
      choicesSince(Start, Found.Born).empty() &&
      troubleOf(Found, S) == Trouble::None &&
      (Choices.empty() || (llvm::all_of(Choices, IsOnInput) &&
                           isEvidentlyFeasible(nullptr, S.Taken)));
  const Id<Object> Block = Found.Event.Allocation->Allocated;
  if (!IsSure)
    return noteSettled(Block);
  Candidates[Block].push_back({Found, Departures.size(), IsSure});
  Candidates[Block].back().Event.Via = routeSince(Start, S.Taken);
}

void Losses::concludeBlock(Id<Object> Block, llvm::ArrayRef<Candidate> All,
                           std::vector<Leak> &Leaks) const {
  const Candidate *Last = nullptr;
  for (const Candidate &Each : All) {
    if (Each.Event.Is == Kind::Overwritten)
      return Leaks.push_back(Each.Event);
    // The system takes back what `main` leaves, so that is a mistake only
    // where the program evidently means to free everything.
    const bool EndsProgram = Each.Event.EndsProgram;
    const Frame *In = Each.Event.In;
    const bool CallsExit = Each.Ends.second == ProgramEnd;
    if (!CallsExit && !Finished.contains(&In->entry()) &&
        !Finished.contains(In))
      continue;
    if (!Settled.contains(Block) && !Survivors.contains({Block, Each.Ends}) &&
        !(CallsExit &&
          Survivors.contains({Block, {In, In->Function->ExitBlock}}))) {
      if ((!EndsProgram || Each.Event.Sibling) && !(CallsExit && Last))
        Last = &Each;
      continue;
    }
    // A jump is written to be taken, so it is enough that all its paths leak.
    const auto Agreeing = llvm::count_if(All, [&](const Candidate &Other) {
      return Other.IsSure && Other.Departure == Each.Departure;
    });
    if (!EndsProgram && Each.IsSure &&
        (Each.Event.Exit ? Agreeing == Departures[Each.Departure - 1]
                         : bool(Each.Event.Via)))
      Leaks.emplace_back(Each.Event).Is = Kind::Skipped;
  }
  if (Last)
    Leaks.emplace_back(Last->Event).Via = {};
}

void Losses::conclude(std::vector<Leak> &Leaks) {
  for (const auto &[Block, All] : Candidates)
    if (!Withdrawn.contains(Block))
      concludeBlock(Block, All, Leaks);
  Candidates.clear();
  Departures.clear();
  LastDeparture = {};
  Statuses.clear();
  Finished.clear();
  Settled.clear();
  Withdrawn.clear();
  Survivors.clear();
}

} // namespace cudalint::models
