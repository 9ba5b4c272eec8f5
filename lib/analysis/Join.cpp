//===- Join.cpp - Merges values and states --------------------------------===//

#include "analysis/DeviceWork.h"
#include "analysis/Memory.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint::analysis {

using api::Space;

/// A summary remembers no more of its members than this.
static constexpr size_t MaxMembers = 16;

const Term *Memory::join(const Term *A, const Term *B, bool Varies) {
  if (A == B)
    return A;
  if (A->Value == B->Value) {
    // A fix must not take one of two assignments for the only one.
    if (A->Is == Term::Kind::Named && B->Is == Term::Kind::Named &&
        A->Written != B->Written)
      return join(A->Left, B->Left, Varies);
    if (A->Form == B->Form)
      return A;
    if (const std::optional<int64_t> Same = A->constant(); Same && *Same <= 1)
      return Make.literal(*Same);
  }
  Term *Result = Make.symbol();
  Result->Varies = Varies || A->Varies || B->Varies;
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
  const Object &First = Objects[A];
  const Object &Second = Objects[B];
  if (First.In == Second.In) {
    Row.In = First.In;
    Row.Origin = First.Origin ? First.Origin : Second.Origin;
  }
  if (First.Of == Second.Of)
    Row.Of = First.Of;
  if (M.sizeOf(First.Element) == M.sizeOf(Second.Element))
    Row.Element = First.Element;
  llvm::SmallSetVector<Id<Object>, 4> Members;
  for (const Id<Object> Each : {A, B}) {
    if (Objects[Each].Is == Object::Kind::Summary)
      Members.insert_range(Objects[Each].Members);
    else
      Members.insert(Each);
    Objects[Each].IsKept = true;
  }
  llvm::append_range(Row.Members, Members.getArrayRef().take_front(MaxMembers));
  return Known = Objects.add(std::move(Row));
}

Value Memory::join(const Value &A, const Value &B, bool Varies) {
  // Reading an uninitialized variable is undefined, so that path is taken for
  // one that never reads it.
  if (A.isUninitialized() || B.isUninitialized())
    return A.isUninitialized() ? B : A;
  if (A.isInteger() && B.isInteger())
    return Value::integer(join(A.Number, B.Number, Varies));
  if (A.Is >= Value::Kind::Function && B.Is == A.Is && A.Callee == B.Callee &&
      A.Pointee == B.Pointee && A.IsFromHost == B.IsFromHost)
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
  Result.Number = join(A.Number, B.Number, Varies);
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

static const Term *commonExtent(const Term *A, const Term *B) {
  return A && B && A->Value == B->Value ? A : nullptr;
}

Snapshot Memory::join(const Snapshot &A, const Snapshot &B) {
  Snapshot Result{join(static_cast<const Value &>(A), B)};
  const Snapshot &First = A.isPointer() ? A : B;
  const Snapshot &Second = B.isPointer() ? B : A;
  if (!Result.isPointer())
    return Result;
  Result.Extent = commonExtent(First.Extent, Second.Extent);
  Result.Freed =
      Second.Freed && A.isPointer() == B.isPointer() ? First.Freed : nullptr;
  Result.IsRegistered = A.IsRegistered || B.IsRegistered;
  Result.IsUntouched = A.IsUntouched && B.IsUntouched;
  Result.IsPitchAtHand = A.IsPitchAtHand && B.IsPitchAtHand;
  return Result;
}

/// Whether a path on which \p Target has no contents has not made it yet.
bool Memory::isUnborn(Id<Object> Target) const {
  const ir::Variable *V = variableOf(Target);
  return V ? V->Is != ir::Variable::Kind::Global
           : Objects[Target].Is == Object::Kind::Allocation;
}

bool Memory::keepsCudaPointers(const Contents &Own, const Contents *Other) {
  return llvm::all_of(Own.Cells, [&](const Cell &Each) {
    const Space In =
        Each.Held.isPointer() ? Objects[Each.Held.Target].In : Space::Unknown;
    if (In == Space::Unknown || In == Space::Pageable)
      return true;
    const Value There =
        Other ? peek(*Other, Each.Offset, Each.Size).value_or(Value())
              : Value();
    return There.isPointer() ? Objects[There.Target].In == In
                             : There.isNull() || There.isUninitialized();
  });
}

bool Memory::areAlike(const State &A, const State &B) {
  const auto Covers = [&](const State &Own, const State &Other) {
    return llvm::all_of(Own.Objects, [&](const auto &Entry) {
      const Contents &Here = *Entry.second;
      const Contents *There = find(Other, Entry.first);
      if (There == &Here || (!There && isUnborn(Entry.first)))
        return true;
      const bool IsFreedHereOnly = Here.Freed && !(There && There->Freed) &&
                                   Objects[Entry.first].In > Space::Pageable;
      return !IsFreedHereOnly && keepsCudaPointers(Here, There);
    });
  };
  return Covers(A, B) && Covers(B, A);
}

bool Memory::redirects(const State &Before, const State &After) {
  return llvm::any_of(Before.Objects, [&](const auto &Entry) {
    const Contents *Later = find(After, Entry.first);
    return Later && Later != Entry.second.get() &&
           llvm::any_of(Entry.second->Cells, [&](const Cell &Old) {
             if (!Old.Held.isPointer() ||
                 Objects[Old.Held.Target].In <= Space::Pageable)
               return false;
             const Value New =
                 peek(*Later, Old.Offset, Old.Size).value_or(Value());
             return New.isPointer() && New.Target != Old.Held.Target &&
                    Objects[New.Target].Is == Object::Kind::Allocation;
           });
  });
}

/// Whether a loop must run again because \p Old was widened to \p New.
static bool isLoss(const Value &Old, const Value &New,
                   const Table<Object> &Objects) {
  if (Old.Is == Value::Kind::Unknown || Old.isUninitialized())
    return false;
  if (Old.Is != New.Is)
    return !Old.isInteger() || Old.Number->Is != Term::Kind::Symbol;
  if (Old.isPointer() && Old.Target != New.Target &&
      (Objects[Old.Target].Is != Object::Kind::Summary ||
       Objects[Old.Target].In != Objects[New.Target].In))
    return true;
  return Old.Number && Old.Number->Value != New.Number->Value &&
         Old.Number->Is != Term::Kind::Symbol;
}

bool Memory::join(Contents &Into, const Contents &From, bool Varies) {
  llvm::SmallVector<Cell, 1> Joined(Into.Cells);
  for (const Cell &Each : From.Cells)
    if (llvm::none_of(Into.Cells, [&](const Cell &Own) {
          return Own.Offset == Each.Offset && Own.Size == Each.Size;
        }))
      Joined.push_back(Each);
  // Each cell gets its final value, so the small ones must lie on top.
  llvm::stable_sort(
      Joined, [](const Cell &A, const Cell &B) { return A.Size > B.Size; });

  bool Lost = Into.Freed && !From.Freed;
  for (Cell &Each : Joined) {
    const Value Old = peek(Into, Each.Offset, Each.Size).value_or(Value());
    const Value Other = peek(From, Each.Offset, Each.Size).value_or(Value());
    Each.Held = join(Old, Other, Varies);
    if (Each.Held.Is == Value::Kind::Unknown &&
        (Old.isInteger() || Other.isInteger()) && Each.Size <= PointerSize &&
        !Old.isNull() && !Other.isNull() && !Old.isPointer() &&
        !Other.isPointer())
      Each.Held = Value::integer(join(Make.symbol(), Make.literal(0), Varies));
    // The data of an array never steers a loop for long.
    Lost |= Each.Offset->asConstant() && isLoss(Old, Each.Held, Objects);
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
  Into.Extent = commonExtent(Into.Extent, From.Extent);
  Into.IsRegistered |= From.IsRegistered;
  Into.IsUntouched &= From.IsUntouched;
  if (!From.Freed)
    Into.Freed = nullptr;
  return Lost;
}

static void joinPending(llvm::SmallVectorImpl<PendingWork> &Into,
                        llvm::ArrayRef<PendingWork> From) {
  const auto FindIn = [](llvm::ArrayRef<PendingWork> List,
                         const PendingWork &Wanted) {
    const PendingWork *Found =
        llvm::find_if(List, [&](const PendingWork &Each) {
          return isRepeatOf(*Each.Enqueued, *Wanted.Enqueued);
        });
    return Found == List.end() ? nullptr : Found;
  };
  for (PendingWork &Own : Into) {
    const PendingWork *Other = FindIn(From, Own);
    Own.IsCertain &= Other && Other->IsCertain;
    Own.IsLinked |= Other && Other->IsLinked;
  }
  for (const PendingWork &Other : From)
    if (Into.size() < MaxPendingWork && !FindIn(Into, Other))
      Into.push_back({Other.Enqueued, false});
}

bool Memory::join(State &Into, const State &From, bool Varies) {
  Effort += 4 * uint64_t(From.Objects.size());
  llvm::SmallVector<Id<Object>> Differing;
  for (const auto &[Target, C] : From.Objects)
    if (find(Into, Target) != C.get())
      Differing.push_back(Target);
  for (const auto &Entry : Into.Objects)
    if (!find(From, Entry.first) && !isUnborn(Entry.first))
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
    Lost |= join(edit(Into, Target), Other ? *Other : Untouched, Varies);
  }

  for (auto [Own, Other] : llvm::zip_equal(Into.Registers, From.Registers))
    if (Own.Is != Other.Is || Own.Number != Other.Number ||
        Own.Target != Other.Target || Own.Callee != Other.Callee)
      Own = join(Own, Other);
  for (auto [Own, Other] :
       llvm::zip_equal(Into.GlobalEpochs, From.GlobalEpochs))
    if (Own != Other)
      Own = ++Clock;
  for (const Id<Object> Each : From.Escaped)
    if (!llvm::is_contained(Into.Escaped, Each))
      Into.Escaped.push_back(Each);
  if (Into.Device != From.Device)
    Into.Device = Make.symbol()->Value;
  Into.MayBeCapturing |= From.MayBeCapturing;
  Into.Known.intersect(From.Known);
  llvm::erase_if(Into.Guesses, [&](Guess Each) {
    return !llvm::is_contained(From.Guesses, Each);
  });
  joinPending(Into.Pending, From.Pending);
  return Lost;
}

} // namespace cudalint::analysis
