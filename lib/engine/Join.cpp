//===- Join.cpp - Merges values and states --------------------------------===//

#include "engine/Memory.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint::engine {

const Term *Memory::join(const Term *A, const Term *B, Seam At) {
  if (A == B)
    return A;
  if (A->Value == B->Value) {
    // A fix must not take one of two assignments for the only one.
    if (A->Is == Term::Kind::Named && B->Is == Term::Kind::Named &&
        A->Written != B->Written)
      return join(A->Left, B->Left, At);
    if (A->Form == B->Form)
      return A;
    if (const std::optional<int64_t> Same = A->constant(); Same && *Same <= 1)
      return Make.literal(*Same);
  }
  Term *Result = At.Ways ? Make.choice(At.Ways, A, B) : Make.symbol();
  Result->Varies = At.Varies || A->Varies || B->Varies;
  if (A->Value == B->Value)
    Result->Value = A->Value;
  return Result;
}

Id<Object> Memory::summarize(Id<Object> A, Id<Object> B) {
  if (Objects[A].Is == Object::Kind::Summary &&
      (A == B || llvm::is_contained(Objects[A].Members, B)))
    return A;
  Id<Object> &Known = Summaries[{A, B}];
  if (Known)
    return Known;
  Object Row;
  Row.Is = Object::Kind::Summary;
  if (M.sizeOf(Objects[A].Element) == M.sizeOf(Objects[B].Element))
    Row.Element = Objects[A].Element;
  llvm::SmallSetVector<Id<Object>, 4> Members;
  for (const Id<Object> Each : {A, B}) {
    if (Objects[Each].Is == Object::Kind::Summary)
      Members.insert_range(Objects[Each].Members);
    else
      Members.insert(Each);
    Objects[Each].IsKept = true;
  }
  llvm::append_range(Row.Members,
                     Members.getArrayRef().take_front(Object::MaxMembers));
  Known = Objects.add(std::move(Row));
  Models.tell(&Model::onSummary, Known, A, B);
  return Known;
}

llvm::SmallVector<Id<Object>, 2>
Memory::allocationsIn(Id<Object> Target) const {
  const auto IsAllocation = [&](Id<Object> Each) {
    return Objects[Each].Is == Object::Kind::Allocation;
  };
  if (IsAllocation(Target))
    return {Target};
  const Object &Summary = Objects[Target];
  if (Summary.Address || Summary.Members.size() >= Object::MaxMembers ||
      !llvm::all_of(Summary.Members, IsAllocation))
    return {};
  return llvm::to_vector<2>(Summary.Members);
}

bool Memory::mayCoincide(Id<Object> A, Id<Object> B) const {
  const auto MayBeAny = [&](Id<Object> Each) {
    return Objects[Each].Is == Object::Kind::Summary &&
           allocationsIn(Each).empty();
  };
  return A == B || MayBeAny(A) || MayBeAny(B) ||
         llvm::any_of(allocationsIn(A), [&](Id<Object> Each) {
           return llvm::is_contained(allocationsIn(B), Each);
         });
}

Value Memory::join(const Value &A, const Value &B, Seam At) {
  // Reading an uninitialized variable is undefined, so that path is taken for
  // one that never reads it.
  if (A.isUninitialized() || B.isUninitialized())
    return A.isUninitialized() ? B : A;
  if (A.isInteger() && B.isInteger())
    return Value::integer(join(A.Number, B.Number, At));
  if ((A.Is == Value::Kind::Function || A.Is == Value::Kind::VirtualTable) &&
      B.Is == A.Is && A.Callee == B.Callee && A.Pointee == B.Pointee &&
      A.Target == B.Target)
    return A;
  if ((A.isPointer() && B.isNull()) || (B.isPointer() && A.isNull())) {
    Value Result = A.isPointer() ? A : B;
    Result.MayBeNull = true;
    return Result;
  }
  if (!A.isPointer() || !B.isPointer())
    return {};
  Value Result = A;
  Result.MayBeNull |= B.MayBeNull;
  Result.Number = join(A.Number, B.Number, At);
  if (A.Target != B.Target)
    Result.Target = summarize(A.Target, B.Target);
  if (M.sizeOf(A.Pointee) != M.sizeOf(B.Pointee))
    Result.Pointee = {};
  if (A.Origin != B.Origin) {
    for (const ir::Instruction *Lost : {A.Origin, B.Origin})
      if (Lost)
        Written.noteUnknownWrite(*Lost);
    Result.Origin = nullptr;
  }
  return Result;
}

/// Whether a path on which \p Target has no contents has not made it yet.
bool Memory::isUnborn(Id<Object> Target) const {
  const ir::Variable *V = variableOf(Target);
  return V ? V->Is != ir::Variable::Kind::Global
           : Objects[Target].Is == Object::Kind::Allocation;
}

bool Memory::areAlike(const State &A, const State &B) {
  const auto Covers = [&](const State &Own, const State &Other) {
    return llvm::all_of(Own.Objects, [&](const auto &Entry) {
      const auto &[Target, Here] = Entry;
      const Contents *There = find(Other, Target);
      return There == Here.get() || (!There && isUnborn(Target)) ||
             !Models.any(&Model::keepsApart, Target, *Here, There);
    });
  };
  return Covers(A, B) && Covers(B, A);
}

bool Memory::needsExactRound(const State &Before, const State &After) {
  return llvm::any_of(Before.Objects, [&](const auto &Entry) {
    const Contents *Later = find(After, Entry.first);
    return Later && Later != Entry.second.get() &&
           Models.any(&Model::needsExactRound, *Entry.second, *Later);
  });
}

/// Whether a loop must run again because \p Old was widened to \p New.
bool Memory::isLoss(const Value &Old, const Value &New) const {
  if (Old.Is == Value::Kind::Unknown)
    return false;
  if (Old.Is != New.Is)
    return !Old.isInteger() || Old.Number->Is != Term::Kind::Symbol;
  if (Old.isPointer() && Old.Target != New.Target &&
      (Objects[Old.Target].Is != Object::Kind::Summary ||
       !Models.all(&Model::areAlike, Old.Target, New.Target)))
    return true;
  return Old.Number && Old.Number->Value != New.Number->Value &&
         (Old.Number->Is != Term::Kind::Symbol || !Old.Number->IsOpaque);
}

bool Memory::join(Contents &Into, const Contents &From, Seam At) {
  llvm::SmallVector<Cell, 1> Joined(Into.Cells);
  for (const Cell &Each : From.Cells)
    if (llvm::none_of(Into.Cells, [&](const Cell &Own) {
          return Own.Offset == Each.Offset && Own.Size == Each.Size;
        }))
      Joined.push_back(Each);
  // Each cell gets its final value, so the small ones must lie on top.
  llvm::stable_sort(
      Joined, [](const Cell &A, const Cell &B) { return A.Size > B.Size; });

  // The first write to an unknown place casts doubt on all that was known.
  // Later ones add little: the data of an array never steers a loop for long.
  const auto IsSymbolic = [](const Cell &Each) {
    return !Each.Offset->asConstant();
  };
  bool Lost = (Into.Rest != Contents::Fill::Unknown || !Into.Cells.empty()) &&
              llvm::none_of(Into.Cells, IsSymbolic) &&
              llvm::any_of(From.Cells, IsSymbolic);
  for (Cell &Each : Joined) {
    const Value Old = peek(Into, Each.Offset, Each.Size).value_or(Value());
    const Value Other = peek(From, Each.Offset, Each.Size).value_or(Value());
    Each.Held = join(Old, Other, At);
    if (Each.Held.Is == Value::Kind::Unknown &&
        (Old.isInteger() || Other.isInteger()) && Each.Size <= PointerSize &&
        !Old.isNull() && !Other.isNull() && !Old.isPointer() &&
        !Other.isPointer())
      Each.Held =
          Value::integer(join(Make.symbol(), Make.literal(0), {At.Varies}));
    Lost |= !IsSymbolic(Each) && isLoss(Old, Each.Held);
  }
  Into.Cells = std::move(Joined);

  if (Into.Rest == Contents::Fill::Uninitialized) {
    Into.Rest = From.Rest;
    Into.Epoch = From.Epoch;
  } else if (From.Rest != Contents::Fill::Uninitialized &&
             (Into.Rest != From.Rest || Into.Epoch != From.Epoch)) {
    Into.Rest = Into.Rest == From.Rest ? From.Rest : Contents::Fill::Unknown;
    Into.Epoch = ++Clock;
  }
  bound(Into);
  if (!Into.Extent || !From.Extent || Into.Extent->Value != From.Extent->Value)
    Into.Extent = nullptr;
  Into.IsUntouched &= From.IsUntouched;
  Into.ExplainedAt = std::min(Into.ExplainedAt, From.ExplainedAt);
  if (!Into.Modelled.empty() || !From.Modelled.empty())
    for (Model *Each : Models)
      Lost |= Each->joinObjects(Into.Modelled, From.Modelled);
  return Lost;
}

/// \p Ways, or their start if they leave out nothing from there.
static const Path *simplify(const Path *Ways) {
  const auto [First, Second] = Ways->Ways;
  const Path *Start = Ways->Parent;
  const bool IsWhole =
      First == Start || Second == Start ||
      (First->Parent == Start && Second->Parent == Start && First->Condition &&
       First->Condition == Second->Condition && First->Holds != Second->Holds);
  return IsWhole ? Start : Ways;
}

bool Memory::join(State &Into, const State &From, bool Varies) {
  const Path *Ways =
      Into.Taken != From.Taken ? Make.meet(Into.Taken, From.Taken) : nullptr;
  const Seam At{Varies, Varies ? nullptr : Ways};
  if (Ways)
    Into.Taken = simplify(Ways);
  Effort += 4 * uint64_t(From.Objects.size());
  llvm::SmallVector<Id<Object>> Differing;
  for (const auto &[Target, C] : From.Objects)
    if (find(Into, Target) != C.get())
      Differing.push_back(Target);
  for (const auto &Entry : Into.Objects)
    if (!From.Objects.contains(Entry.first) && !isUnborn(Entry.first))
      Differing.push_back(Entry.first);

  bool Lost = false;
  for (const Id<Object> Target : Differing) {
    if (!find(Into, Target) && isUnborn(Target)) {
      Into.Objects[Target] = From.Objects.lookup(Target);
      continue;
    }
    Contents Untouched;
    Untouched.Epoch = epochOf(From, Target);
    const Contents *Other = find(From, Target);
    Contents &Own = edit(Into, Target);
    // A buffer may be written only in a loop's later rounds.
    Lost |= Objects[Target].Is == Object::Kind::Allocation && Own.IsUntouched &&
            !(Other && Other->IsUntouched);
    Lost |= join(Own, Other ? *Other : Untouched, At);
  }

  for (auto [Own, Other] : llvm::zip_equal(Into.Registers, From.Registers))
    if (Own.Is != Other.Is || Own.Number != Other.Number ||
        Own.Target != Other.Target || Own.Callee != Other.Callee)
      Own = join(Own, Other, At);
  for (auto [Own, Other] :
       llvm::zip_equal(Into.GlobalEpochs, From.GlobalEpochs))
    if (Own != Other)
      Own = ++Clock;
  for (const Id<Object> Each : From.Escaped)
    if (!llvm::is_contained(Into.Escaped, Each))
      Into.Escaped.push_back(Each);
  Into.Known.intersect(From.Known);
  Models.tell(&Model::joinPaths, Into.Modelled, From.Modelled);
  return Lost;
}

} // namespace cudalint::engine
