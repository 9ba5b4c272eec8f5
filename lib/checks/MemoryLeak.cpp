//===- MemoryLeak.cpp - cuda-memory-leak ----------------------------------===//
//
// The last pointer to CUDA memory is lost before it is freed.
//
//===----------------------------------------------------------------------===//

#include "checks/Context.h"
#include "fixes/MissingFrees.h"

#include "llvm/ADT/MapVector.h"

namespace cudalint::checks {

using models::Leak;
using Kind = Leak::Kind;

namespace {
/// The buffers that leak in the same way at the same place.
using Group = llvm::SmallVector<const Leak *, 2>;
} // namespace

/// The allocation, or the call that leads to it from the function that leaks.
static Site allocationOf(const Leak &Event) {
  Site Where = Event.Allocation->Where;
  if (Event.Is != Kind::Forgotten && Where.In->isWithin(Event.In))
    while (Where.In != Event.In && Where.In->Caller.At->Written)
      Where = Where.In->Caller;
  return Where;
}

/// An allocation into a parameter is lost by another mistake.
static bool goesAstray(const ir::Module &M, const Leak &Event) {
  const Id<ir::Variable> Slot = Event.Allocation->find(api::Role::Out)->slot();
  return Slot && M[Slot].Is == ir::Variable::Kind::Parameter && !Event.Sibling;
}

static llvm::SmallVector<Group, 0> groupLeaks(const Analysis &A) {
  // A buffer is reported for its first cause only.
  llvm::DenseMap<Id<ir::Variable>, Kind> Causes;
  for (const Kind Cause : {Kind::Forgotten, Kind::Overwritten, Kind::Skipped})
    for (const Leak &Each : A.Seen.Leaks)
      if (Each.Is == Cause && Each.Holder)
        Causes.try_emplace(Each.Holder, Cause);

  using Key = std::tuple<Kind, Id<ir::File>, unsigned, Id<ir::Syntax>, bool>;
  llvm::MapVector<Key, Group, std::map<Key, unsigned>> Groups;
  for (const Leak &Each : A.Seen.Leaks) {
    if (!Each.Holder || !allocationOf(Each).At->Written ||
        goesAstray(A.M, Each) || Each.In->Function->HasErrors ||
        Causes.lookup_or(Each.Holder, Each.Is) != Each.Is)
      continue;
    const ir::Range &Function = Each.In->Function->Where;
    Group &Own =
        Groups[{Each.Is, Function.In, Function.Begin,
                Each.Is == Kind::Skipped ? Each.Exit : Id<ir::Syntax>(),
                Each.EndsRound}];
    const auto *Same = llvm::find_if(Own, [&](const Leak *Other) {
      return A.M[Other->Holder].Where.Begin == A.M[Each.Holder].Where.Begin &&
             A.M[allocationOf(*Other).At->Written].Where.Begin ==
                 A.M[allocationOf(Each).At->Written].Where.Begin;
    });
    if (Same == Own.end())
      Own.push_back(&Each);
  }
  return llvm::to_vector<0>(llvm::make_second_range(Groups));
}

/// The pointer as its allocation spells it, or else its variable.
static std::string nameOf(const ir::Module &M, const Leak &Event) {
  const Operand &Out = *Event.Allocation->find(api::Role::Out);
  const ir::Syntax &Given = M.withoutCasts(Out.Written);
  return quote((Out.slot() == Event.Holder ||
                (!Out.slot() && Event.Allocation->Where.In == Event.In)) &&
                       Given.Is == ir::Syntax::Shape::AddressOf
                   ? M[Given.Operands[0]].Text
                   : M[Event.Holder].Name);
}

static std::string namesOf(const ir::Module &M, const Group &Leaks) {
  constexpr size_t MaxNames = 3;
  std::string Names = nameOf(M, *Leaks.front());
  const size_t Shown = Leaks.size() > MaxNames ? MaxNames - 1 : Leaks.size();
  for (size_t Index = 1; Index != Shown; ++Index)
    Names +=
        (Index + 1 == Leaks.size() ? " and " : ", ") + nameOf(M, *Leaks[Index]);
  if (Shown != Leaks.size())
    Names += " and " + std::to_string(Leaks.size() - Shown) + " more";
  return Names;
}

static std::string resourceOf(const Leak &Event) {
  const api::Function &Row = Event.Allocation->row();
  return (isHandle(Row.Of) ? describe(Row.Of) : describe(Row.In)).str();
}

static std::string messageFor(const ir::Module &M, const Group &Leaks) {
  const Leak &First = *Leaks.front();
  const bool IsOne = Leaks.size() == 1;
  const std::string Names = namesOf(M, Leaks);
  const std::string Subject = Names + (IsOne ? " is " : " are ");
  const std::string Outcome =
      IsOne ? ", so its " + resourceOf(First) + " leaks" : ", so they leak";
  const std::string Advice =
      IsOne ? "; call " + fixes::deallocatorFor(First).str() : "; free them";
  const std::string Function = spokenName(First.In->Function->Name);
  switch (First.Is) {
  case Kind::NeverFreed:
    return Subject + "never freed" + Outcome +
           (First.EndsRound     ? " in each round of the loop"
            : First.EndsProgram ? ""
                                : " in each call") +
           Advice + " after the last use";
  case Kind::Skipped:
    return First.Exit
               ? "this " + quote(M[First.Exit].Text) + " skips the free of " +
                     Names + Outcome + Advice + " first"
               : Subject + "freed on some paths only" + Outcome +
                     " on the others" + Advice + " on every path";
  case Kind::Overwritten:
    return Subject + "overwritten while still allocated, so the old " +
           (IsOne ? resourceOf(First) : "memory") + " leaks" + Advice +
           " first";
  case Kind::Forgotten:
    return Subject + "never freed" + Outcome + " with each object" + Advice +
           " in " + Function;
  }
  llvm_unreachable("covered switch");
}

static void report(Context &C, const Group &Leaks) {
  const ir::Module &M = C.M;
  const Leak &First = *Leaks.front();
  const bool IsAtExit = First.Exit && (First.Is == Kind::Skipped ||
                                       First.Is == Kind::Overwritten);
  Report R =
      C.report(M[IsAtExit ? First.Exit : allocationOf(First).At->Written].Where,
               messageFor(M, Leaks));
  if (First.Is == Kind::Overwritten)
    R.noteCalls({First.In, First.Allocation->Where.At});
  for (const Leak *Each : Leaks) {
    const Site Made = allocationOf(*Each);
    if (Each->Is == Kind::Overwritten && Made.At->Written == Each->Exit)
      R.note(M[Each->Exit].Where,
             nameOf(M, *Each) + " got its old value here too");
    else if (Each != &First || IsAtExit)
      R.note(M[Made.At->Written].Where,
             nameOf(M, *Each) + " is allocated here");
    if (Each != &First && Each->Is == Kind::Overwritten &&
        Made.At->Written != Each->Exit)
      R.note(M[Each->Exit].Where, nameOf(M, *Each) + " is overwritten here");
  }

  Fix Edits = fixes::addFrees(C.A, Leaks);
  if (First.Is == Kind::Skipped && !Edits.empty())
    R.note(M[First.Exit].Where, "free it before leaving", std::move(Edits));
  else if (First.Sibling && First.Sibling->Where.At->Written && !IsAtExit)
    R.note(M[First.Sibling->Where.At->Written].Where,
           First.Is == Kind::Forgotten ? "other members are freed here"
                                       : "other buffers are freed here",
           std::move(Edits));
  else if (First.Is == Kind::NeverFreed && (!First.EndsRound || !Edits.empty()))
    R.note(First.EndsRound ? M[First.Holder].Where
           : First.Exit    ? M[First.Exit].Where
                           : First.In->Function->End,
           First.EndsRound ? "the pointer lives for one round"
                           : "the last pointer is lost here",
           std::move(Edits));
  R.noteRoute(First.Via);
}

void checkMemoryLeak(Context &C) {
  for (Group &Each : groupLeaks(C.A)) {
    llvm::stable_sort(Each, [](const Leak *A, const Leak *B) {
      return A->Allocation->Time < B->Allocation->Time;
    });
    report(C, Each);
  }
}

} // namespace cudalint::checks
