//===- Witness.cpp - Values for the inputs of a path ----------------------===//

#include "symbolic/Witness.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::symbolic {

using ir::Operator;

static constexpr unsigned MaxSteps = 20'000;
static constexpr unsigned MaxDepth = 400;

bool Witness::spend() { return ++Steps <= MaxSteps && Depth <= MaxDepth; }

Witness Witness::defaultRun(const Path *Taken) {
  Witness Default(/*UsesDefaults=*/true);
  return Default.allows(Taken) ? std::move(Default)
                               : Witness(/*UsesDefaults=*/false);
}

Witness Witness::with(const Symbols &Free, int64_t Value) const {
  Witness Result(UsesDefaults);
  Result.Chosen = Chosen;
  for (const Term *Each : Free)
    Result.Chosen[Each] = Value;
  return Result;
}

Witness::Number Witness::evaluate(const Term &T) {
  if (T.Value && T.constant() && !T.HasWrapped)
    return {T.constant()};
  if (const auto Known = Numbers.find(&T); Known != Numbers.end())
    return Known->second;
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  const Number Result =
      spend() ? compute(T) : Number{std::nullopt, !Chosen.empty()};
  return Numbers[&T] = Result;
}

Witness::Number Witness::choose(const Term &Choice) {
  const bool IsFirst = follow(Choice.Ways->Ways[0]) != Verdict::Impossible;
  const bool IsSecond = follow(Choice.Ways->Ways[1]) != Verdict::Impossible;
  Number Result = evaluate(IsFirst ? *Choice.Left : *Choice.Right);
  if (IsFirst == IsSecond &&
      (!IsFirst || evaluate(*Choice.Right).Value != Result.Value))
    Result = {};
  Result.IsChosen |= !Chosen.empty() && Result.Value;
  return Result;
}

Witness::Number Witness::compute(const Term &T) {
  if (const auto Given = Chosen.find(&T); Given != Chosen.end())
    return {Given->second, /*IsChosen=*/true};
  if (T.Exact && (UsesDefaults || !T.isFree()))
    return evaluate(*T.Exact);
  if (!T.Left)
    return {T.constant()};
  if (T.Is == Term::Kind::Choice)
    return choose(T);
  const Number A = evaluate(*T.Left);
  if (T.Is == Term::Kind::Named || T.Is == Term::Kind::Length)
    return A;

  const Number B = T.Right ? evaluate(*T.Right) : Number{0};
  Number Result{std::nullopt, A.IsChosen || B.IsChosen};
  if (!A.Value || !B.Value)
    return Result;
  const bool Converts = T.Is == Term::Kind::Conversion;
  const std::optional<ir::Computed> Outcome =
      Converts ? ir::convert(*A.Value, T.Was, T.Of)
               : ir::compute(T.Op, T.Of, *A.Value, *B.Value);
  if (!Outcome)
    return Result;
  Result.Value = Outcome->Number;
  if (Converts || ir::keepsMagnitude(T.Op))
    Result.Overflow = A.Overflow ? A.Overflow : B.Overflow;
  if (!Result.Overflow && T.Written && Outcome->HasWrapped &&
      ir::isAccidentalWrap(Converts ? Operator::Multiply : T.Op, T.Of, *A.Value,
                           *B.Value))
    Result.Overflow = &T;
  return Result;
}

Witness::Verdict Witness::followLast(const Path &Step) {
  if (!Step.Condition)
    return std::min(follow(Step.Ways[0]), follow(Step.Ways[1]));
  const Number Tested = evaluate(*Step.Condition);
  if (Tested.Value)
    return (*Tested.Value != 0) == Step.Holds ? Verdict::Possible
                                              : Verdict::Impossible;
  return Tested.IsChosen && !Step.Condition->Varies ? Verdict::Doubtful
                                                    : Verdict::Possible;
}

Witness::Verdict Witness::follow(const Path *Taken) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  llvm::SmallVector<const Path *> Open;
  for (; Taken && !Verdicts.contains(Taken); Taken = Taken->Parent) {
    if (!spend())
      return Verdict::Doubtful;
    Open.push_back(Taken);
  }
  Verdict Result = Verdicts.lookup(Taken);
  for (const Path *Step : llvm::reverse(Open)) {
    if (Result != Verdict::Impossible)
      Result = std::max(Result, followLast(*Step));
    Verdicts[Step] = Result;
  }
  return Result;
}

void Witness::addOpenSymbols(const Term &T, Symbols &Open) {
  llvm::SmallSetVector<const Term *, 16> Parts;
  Parts.insert(&T);
  for (size_t Next = 0; Next != Parts.size() && spend(); ++Next) {
    const Term &Part = *Parts[Next];
    if (evaluate(Part).Value)
      continue;
    if (Part.Exact && !Part.isFree()) {
      Parts.insert(Part.Exact);
      continue;
    }
    if (!Part.Left)
      Open.insert(&Part);
    for (const auto &[Side, Operand] :
         llvm::enumerate(std::array{Part.Left, Part.Right})) {
      if (!Operand ||
          (Part.Ways && follow(Part.Ways->Ways[Side]) == Verdict::Impossible))
        continue;
      Parts.insert(Operand);
      if (Part.Ways)
        for (const Path *Step :
             branchesSince(Part.Ways->Parent, Part.Ways->Ways[Side]))
          Parts.insert(Step->Condition);
    }
  }
}

llvm::SmallVector<const Path *, 2> branchesSince(const Path *Start,
                                                 const Path *Taken) {
  llvm::SmallVector<const Path *, 2> Branches;
  for (; Taken && Taken != Start; Taken = Taken->Parent)
    if (Taken->Condition)
      Branches.push_back(Taken);
  std::reverse(Branches.begin(), Branches.end());
  return Branches;
}

static void addConstants(const Term &T,
                         llvm::SmallVectorImpl<int64_t> &Numbers) {
  if (const std::optional<int64_t> Known = T.constant();
      Known && llvm::isInt<62>(*Known))
    Numbers.append({*Known, *Known + 1, *Known - 1});
  for (const Term *Operand : {T.Left, T.Right})
    if (Operand)
      addConstants(*Operand, Numbers);
}

bool isEvidentlyFeasible(const Path *Start, const Path *Taken) {
  const llvm::SmallVector<const Path *, 2> Branches =
      branchesSince(Start, Taken);
  Witness Blank(/*UsesDefaults=*/false);
  Symbols Tested;
  llvm::SmallVector<int64_t> Candidates = {0, 1, 2};
  for (const Path *Step : Branches) {
    // That a loop has no rounds, or just one, is no evidence.
    if (Step->Condition->Varies || Step->IsLoopTest)
      return false;
    Blank.addOpenSymbols(*Step->Condition, Tested);
    addConstants(*Step->Condition, Candidates);
  }
  if (Tested.size() != 1 &&
      (Branches.size() != 1 || Branches.front()->Condition->HasChoice))
    return false;
  if (Tested.empty())
    return true;
  // The values only show that the conditions can hold, so the symbols may be of
  // any origin. One of them gets a value of its own.
  Symbols Others = Tested;
  Symbols Last;
  Last.insert(Others.pop_back_val());
  for (const int64_t Common :
       llvm::ArrayRef(Candidates).take_front(Others.empty() ? 1 : SIZE_MAX)) {
    const Witness Partial = Blank.with(Others, Common);
    for (const int64_t Own : Candidates)
      if (Partial.with(Last, Own).allows(Taken))
        return true;
  }
  return false;
}

} // namespace cudalint::symbolic
