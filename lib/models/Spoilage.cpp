//===- Spoilage.cpp - What comes of an unset read -------------------------===//

#include "models/Spoilage.h"
#include "models/LoadUses.h"
#include "models/Tensors.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint::models {

namespace {
/// The buffers that hold what was computed from an unset read.
struct Spoiled {
  llvm::SmallVector<std::pair<Id<Object>, UnsetRead *>, 0> Buffers;
};

} // namespace

Id<Object> Spoilage::nameFor(Id<Object> Buffer) const {
  const auto Candidates = Store.allocationsIn(Buffer);
  return Candidates.empty() ? Buffer : *llvm::min_element(Candidates);
}

llvm::SmallVector<UnsetRead *, 1> Spoilage::causesIn(const State &S,
                                                     Id<Object> Buffer) const {
  llvm::SmallVector<UnsetRead *, 1> Causes;
  if (!Buffer || S.Modelled.get<Spoiled>().Buffers.empty())
    return Causes;
  llvm::SmallVector<Id<Object>, 2> Candidates = Store.allocationsIn(Buffer);
  Candidates.push_back(Buffer);
  for (const auto &[Target, Cause] : S.Modelled.get<Spoiled>().Buffers)
    if (llvm::is_contained(Candidates, Target) &&
        !Replaced.contains({Target, Cause}) &&
        !llvm::is_contained(Causes, Cause))
      Causes.push_back(Cause);
  return Causes;
}

llvm::SmallVector<UnsetRead *, 1>
Spoilage::causesCopiedBy(const State &S, const Call &Copy) const {
  const Operand &From = *Copy.find(api::Role::Source);
  const Operand &To = *Copy.find(api::Role::Destination);
  const Term *Bytes = Copy.number(api::Role::Bytes);
  symbolic::Witness Default(/*UsesDefaults=*/true);
  llvm::SmallVector<UnsetRead *, 1> Causes;
  for (UnsetRead *Cause : causesIn(S, From.Target)) {
    if (!Cause->Landing) {
      Causes.push_back(Cause);
      continue;
    }
    const std::optional<int64_t> Start = Default.evaluate(*From.Number).Value,
                                 Place = Default.evaluate(*To.Number).Value;
    if (!Start || !Place || !Bytes || Cause->Landing->Offset < *Start)
      continue;
    const int64_t Within = Cause->Landing->Offset - *Start;
    if (Within >= Default.evaluate(*Bytes).Value.value_or(INT64_MAX))
      continue;
    Causes.push_back(&Seen.UnsetReads.emplace_back(*Cause));
    Causes.back()->Landing = Spot{To.Target, *Place + Within, S.Taken};
  }
  return Causes;
}

llvm::SmallVector<UnsetRead *, 1>
Spoilage::causesComputedFrom(const State &S, Id<Object> Input,
                             const ir::Function *Kernel) const {
  llvm::SmallVector<UnsetRead *, 1> Causes = causesIn(S, Input);
  llvm::erase_if(Causes, [&](const UnsetRead *Cause) {
    return Cause->Landing &&
           !(Cause->Spreads && Cause->Skipped->Reader->Kernel == Kernel);
  });
  return Causes;
}

void Spoilage::overwriteBehind(State &S, const Value &Holder) {
  if (Holder.isPointer() && !S.Modelled.get<Spoiled>().Buffers.empty() &&
      !Places.isCudaMemory(Holder))
    for (const Id<Object> Each : Store.reachableFrom(S, Holder.Target))
      if (Places.isCudaMemory(Store.pointerTo(Each)))
        overwrite(S, Each, {});
}

void Spoilage::overwrite(State &S, Id<Object> Buffer,
                         llvm::ArrayRef<UnsetRead *> Causes) {
  // A path on which a call has failed finds no causes, and must discard none.
  if (!Buffer || S.Failure ||
      (Causes.empty() && S.Modelled.get<Spoiled>().Buffers.empty()))
    return;
  const Id<Object> Name = nameFor(Buffer);
  auto &All = S.Modelled.edit<Spoiled>().Buffers;
  const auto Before = causesIn(S, Buffer);
  llvm::erase_if(All, [&](const auto &Each) {
    const bool IsHit = Each.first == Name ||
                       llvm::is_contained(Objects[Buffer].Members, Each.first);
    if (IsHit && Causes.empty())
      Replaced.insert(Each);
    return IsHit;
  });
  for (UnsetRead *Cause : Causes)
    Replaced.erase(All.emplace_back(Name, Cause));
  for (UnsetRead *Cause : Before)
    Cause->IsDiscarded |=
        !llvm::is_contained(llvm::make_second_range(All), Cause);
}

UnsetRead *Spoilage::record(const UnsetRead &New, const State &S) {
  for (UnsetRead *Old :
       llvm::make_second_range(S.Modelled.get<Spoiled>().Buffers))
    if (!Old->IsDiscarded && !Old->Skipped &&
        nameFor(Old->Target) == nameFor(New.Target))
      return Old;
  return &Seen.UnsetReads.emplace_back(New);
}

bool Spoilage::usesLanding(const Spot &Landing, const ir::Instruction &I,
                           const Value &Pointer, const State &S) {
  const std::optional<device::Stripe> Used =
      OnHost.bytesUsedBy(I, Pointer, S, Landing.Since);
  return Used && Used->meets(Landing.Offset, 1);
}

void Spoilage::look(const ir::Instruction &I, const Value &Pointer,
                    const State &S) {
  if (Pointer.isPointer() && Places.spaceOf(Pointer) != api::Space::Device)
    for (UnsetRead *Cause : causesIn(S, Pointer.Target))
      if (Cause->Landing ? usesLanding(*Cause->Landing, I, Pointer, S)
                         : !isDropped(M, *E.Current, I))
        reveal(*Cause, E.site(I), S);
}

void Spoilage::reveal(UnsetRead &Cause, Site Where, const State &S) {
  if (!S.Failure && !Cause.SeenAt && !Cause.IsDiscarded)
    Cause.SeenAt = Where;
}

/// The caller of a library has asked for what is in the buffer.
void Spoilage::deliver(const State &S, const Value &Pointer) const {
  if (Pointer.isPointer() && !S.Failure)
    for (UnsetRead *Cause : causesIn(S, Pointer.Target))
      if (!Cause->IsDiscarded && !Cause->Landing)
        Cause->SeenAt = Cause->Where;
}

void Spoilage::passOn(const Launch &Event, llvm::ArrayRef<UnsetRead *> Own,
                      State &S) {
  // Unset if it may spoil any output.
  const auto HomeOf = [](const UnsetRead *Cause) {
    const bool StaysInPlace = Cause->Is == UnsetRead::Kind::Accumulation ||
                              Cause->Is == UnsetRead::Kind::Flag;
    return Cause->Landing ? Cause->Landing->In
           : StaysInPlace ? Cause->Target
                          : Id<Object>();
  };
  llvm::SmallSetVector<UnsetRead *, 4> Common;
  Common.insert_range(llvm::make_filter_range(Own, std::not_fn(HomeOf)));
  for (const Work::Use &Each : Event.Uses)
    if (!Each.Writes)
      Common.insert_range(causesComputedFrom(S, Each.Target, Event.Kernel));
  for (const Work::Use &Each : Event.Uses) {
    if (!Each.Writes || !Each.Target)
      continue;
    llvm::SmallSetVector<UnsetRead *, 4> Causes = Common;
    // The next round's launch leaves a flag as it is, too.
    for (UnsetRead *Old : causesIn(S, Each.Target))
      if (Each.Accumulates ||
          (Old->Is == UnsetRead::Kind::Flag && Old->Where.At == Event.Where.At))
        Causes.insert(Old);
    for (UnsetRead *Cause : llvm::make_filter_range(Own, HomeOf))
      if (nameFor(HomeOf(Cause)) == nameFor(Each.Target))
        Causes.insert(Cause);
    overwrite(S, Each.Target, Causes.getArrayRef());
  }
}

/// What an entry point returns is its result.
void Spoilage::onReturn(State &S) {
  const ir::Function &F = *E.Current->Function;
  if (E.Current->Caller || S.Modelled.get<Spoiled>().Buffers.empty())
    return;
  deliver(S, returnedTensor(E, S));
  if (E.Graph.hasCallers(F))
    return;
  // A member may be scratch, but a parameter that is written is an output.
  for (const Id<Object> Each :
       llvm::make_first_range(S.Modelled.get<Spoiled>().Buffers))
    if (Objects[Each].IsGiven && !Objects[Each].Name)
      deliver(S, Store.pointerTo(Each));
  if (!F.Result)
    return;
  const Value Returned = Store.loadPointer(S, Store.addressOf(F.Result));
  deliver(S, Returned);
  if (const Contents *C =
          Returned.isPointer() ? Store.find(S, Returned.Target) : nullptr)
    for (const engine::Cell &Each : C->Cells)
      if (Places.spaceOf(Each.Held) == api::Space::Pageable)
        deliver(S, Each.Held);
}

void Spoilage::joinPaths(Facts &Into, const Facts &From) {
  if (!Into.shares<Spoiled>(From))
    for (const auto &Each : From.get<Spoiled>().Buffers)
      if (!llvm::is_contained(Into.get<Spoiled>().Buffers, Each))
        Into.edit<Spoiled>().Buffers.push_back(Each);
}

} // namespace cudalint::models
