//===- Spoilage.cpp - What comes of an unset read -------------------------===//

#include "models/Spoilage.h"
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
  for (const auto &[Target, Cause] : S.Modelled.get<Spoiled>().Buffers)
    if (Buffer && Target == nameFor(Buffer))
      Causes.push_back(Cause);
  return Causes;
}

void Spoilage::overwrite(State &S, Id<Object> Buffer,
                         llvm::ArrayRef<UnsetRead *> Causes) const {
  if (!Buffer || (Causes.empty() && S.Modelled.get<Spoiled>().Buffers.empty()))
    return;
  const Id<Object> Name = nameFor(Buffer);
  auto &All = S.Modelled.edit<Spoiled>().Buffers;
  const auto Before = causesIn(S, Name);
  llvm::erase_if(All, [&](const auto &Each) { return Each.first == Name; });
  for (UnsetRead *Cause : Causes)
    All.emplace_back(Name, Cause);
  for (UnsetRead *Cause : Before)
    Cause->IsDiscarded |=
        !llvm::is_contained(llvm::make_second_range(All), Cause);
}

UnsetRead *Spoilage::record(const UnsetRead &New, const State &S) {
  for (UnsetRead *Old :
       llvm::make_second_range(S.Modelled.get<Spoiled>().Buffers))
    if (!Old->IsDiscarded && nameFor(Old->Target) == nameFor(New.Target))
      return Old;
  return &Seen.UnsetReads.emplace_back(New);
}

void Spoilage::look(const ir::Instruction &I, const Value &Pointer,
                    const State &S) {
  if (Pointer.isPointer() && !S.Failure &&
      Places.spaceOf(Pointer) != api::Space::Device)
    for (UnsetRead *Cause : causesIn(S, Pointer.Target))
      if (!Cause->SeenAt && !Cause->IsDiscarded)
        Cause->SeenAt = E.site(I);
}

/// The caller of a library has asked for what is in the buffer.
void Spoilage::deliver(const State &S, const Value &Pointer) const {
  if (Pointer.isPointer() && !S.Failure)
    for (UnsetRead *Cause : causesIn(S, Pointer.Target))
      if (!Cause->IsDiscarded)
        Cause->SeenAt = Cause->Where;
}

void Spoilage::passOn(const Launch &Event, llvm::ArrayRef<UnsetRead *> Own,
                      State &S) const {
  const auto StaysInPlace = [](const UnsetRead *Cause) {
    return Cause->Is == UnsetRead::Kind::Accumulation ||
           Cause->Is == UnsetRead::Kind::Flag;
  };
  llvm::SmallSetVector<UnsetRead *, 4> Common;
  Common.insert_range(llvm::make_filter_range(Own, std::not_fn(StaysInPlace)));
  for (const Work::Use &Each : Event.Uses)
    if (!Each.Writes)
      Common.insert_range(causesIn(S, Each.Target));
  for (const Work::Use &Each : Event.Uses) {
    if (!Each.Writes || !Each.Target)
      continue;
    llvm::SmallSetVector<UnsetRead *, 4> Causes = Common;
    if (Each.Accumulates)
      Causes.insert_range(causesIn(S, Each.Target));
    for (UnsetRead *Cause : llvm::make_filter_range(Own, StaysInPlace))
      if (nameFor(Cause->Target) == nameFor(Each.Target))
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
