//===- UnsetMemory.cpp - Memory that nothing has written ------------------===//

#include "models/UnsetMemory.h"
#include "models/Guesses.h"
#include "models/LibraryCalls.h"
#include "models/Streams.h"
#include "models/UnseenWrites.h"
#include "models/WrittenParts.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint::models {

using api::Role;
using ir::Opcode;
using Kind = UnsetRead::Kind;

namespace {
struct LastLaunch {
  uint64_t Time = 0;
};
} // namespace

static bool isUnsetAllocation(const engine::Machine &E, const Spaces &Places,
                              const State &S, Id<Object> Target) {
  const Contents *C = E.Store.find(S, Target);
  const Placement &Place = Places[Target];
  if (!C || !C->IsUntouched ||
      mayBeWrittenUnseen(E, Places, S, Target, C->Epoch))
    return false;
  return Place.Origin && Place.Of != api::Family::None &&
         (Place.Origin->row().Does == api::Effect::Allocate ||
          Place.Origin->row().has(api::Trait::LeavesUnset)) &&
         !Place.Origin->row().has(api::Trait::Zeroes) &&
         !Place.Origin->row().has(api::Trait::Declared);
}

bool isUnset(const engine::Machine &E, const Spaces &Places, const State &S,
             Id<Object> Target) {
  const auto Candidates = E.Store.allocationsIn(Target);
  return !S.Failure && !Candidates.empty() &&
         llvm::all_of(Candidates, [&](Id<Object> Each) {
           return isUnsetAllocation(E, Places, S, Each);
         });
}

UnsetMemory::UnsetMemory(World &W, const Spaces &Places,
                         const Launches &Kernels, KernelEvents &Seen)
    : CudaModel(W, {Opcode::Load, Opcode::Store, Opcode::Copy, Opcode::Forget,
                    Opcode::Assembly}),
      Places(Places), Kernels(Kernels), Seen(Seen), Results(W, Places, Seen),
      Library(W) {}

bool UnsetMemory::isUnsetOnAll(const Paths &P, const Value &Pointer) const {
  return Pointer.isPointer() && !Pointer.MayBeNull &&
         llvm::all_of(P,
                      [&](const State &S) {
                        return isUnset(E, Places, S, Pointer.Target);
                      }) &&
         !isGuessing(P);
}

bool UnsetMemory::isCallersResult(Id<Object> Buffer) const {
  return Buffer && Objects[Buffer].IsGiven &&
         !E.Graph.hasCallers(*E.Current->entry().Function);
}

/// An element of a buffer that a launch was evidently meant to fill.
void UnsetMemory::readOnHost(const ir::Instruction &I, const Paths &P) {
  const Value &Pointer = E.operand(P.front(), I, 0);
  Results.look(I, Pointer, P.front());
  if (I.Written && Pointer.isPointer() &&
      Objects[Pointer.Target].Is == Object::Kind::Allocation &&
      !Pointer.Origin && !I.IsVolatile &&
      Places.spaceOf(Pointer) != api::Space::Device &&
      isUnsetOnAll(P, Pointer) &&
      P.front().Modelled.get<LastLaunch>().Time >
          Store.find(P.front(), Pointer.Target)->Epoch &&
      llvm::all_of(P, [&](const State &S) {
        return E.operand(S, I, 0).Target == Pointer.Target;
      }))
    Seen.UnsetReads.push_back(
        {E.site(I), I.Written, Pointer.Target, Kind::Read, E.site(I)});
}

void UnsetMemory::before(const ir::Instruction &I, Paths &P) {
  if (Kernels.current())
    return;
  if (I.Op == Opcode::Load)
    return readOnHost(I, P);
  const bool IsOpaque = I.Op == Opcode::Assembly || I.Op == Opcode::Forget;
  for (State &S : P)
    for (const ir::Register Each :
         llvm::ArrayRef(I.Operands)
             .take_front(IsOpaque ? I.Operands.size() : 1))
      if (const Value &Given = E.result(S, Each); Given.isPointer())
        Results.overwrite(S, Given.Target, {});
}

void UnsetMemory::copy(const Call &Event, Paths &P) {
  const Operand *From = Event.find(Role::Source),
                *To = Event.find(Role::Destination);
  const bool IsDownload = From && To && Event.row().isTransfer() &&
                          Places.spaceOf(*From) == api::Space::Device &&
                          Places.spaceOf(*To) != api::Space::Device;
  UnsetRead *Own = IsDownload && isUnsetOnAll(P, *From) &&
                           Event.number(Role::Bytes) != Make.literal(0) &&
                           P.front().Modelled.get<LastLaunch>().Time != 0
                       ? &Seen.UnsetReads.emplace_back(UnsetRead{
                             Event.Where, From->Written, From->Target})
                       : nullptr;
  if (!To || !To->isPointer())
    return;
  for (State &S : P) {
    auto Causes = From && From->isPointer()
                      ? Results.causesCopiedBy(S, Event)
                      : llvm::SmallVector<UnsetRead *, 1>();
    if (Own)
      Causes.push_back(Own);
    Results.overwrite(S, To->Target, Causes);
    if (IsDownload && isCallersResult(To->Target))
      Results.look(*Event.Where.At, *To, S);
  }
}

/// Whether it returns a number that it has computed, as a reduction does.
static bool answersHost(const ir::Module &M, const Call &Event) {
  const ir::Instruction &I = *Event.Where.At;
  return Event.row().has(api::Trait::Iterators) && M[I.Site].IsResultUsed &&
         (M.is(I.OfType, ir::Type::Kind::Integer) ||
          M.is(I.OfType, ir::Type::Kind::Floating));
}

/// A library's work passes unset data on, as a kernel does.
void UnsetMemory::compute(const Call &Event, Paths &P) {
  const Operand *Scratch = Event.find(Role::Scratch);
  if (Event.row().Does != api::Effect::RunOnDevice || Kernels.current() ||
      (Scratch && !Scratch->isPointer()) || llvm::any_of(P, mayBeCapturing))
    return;
  llvm::SmallVector<UnsetRead *> Own;
  const LibraryInputs::Operands Inputs = Library.inputsOf(Event, P.front());
  for (const Operand *Each : Inputs)
    if (Places.spaceOf(*Each) == api::Space::Device && isUnsetOnAll(P, *Each))
      Own.push_back(Results.record({Event.Where, Each->Written, Each->Target,
                                    Kind::Read, /*SeenAt=*/{}, &Event},
                                   P.front()));
  for (State &S : P) {
    llvm::SmallSetVector<UnsetRead *, 4> Causes(Own.begin(), Own.end());
    for (const Operand *Each : Inputs)
      Causes.insert_range(
          Results.causesComputedFrom(S, Each->Target, /*Kernel=*/nullptr));
    // After this call an input no longer counts as unset, yet the next reads it
    // too.
    for (UnsetRead *Cause : Own)
      Results.overwrite(S, Cause->Target, Cause);
    for (const ir::Register Each : Event.Where.At->Operands)
      Results.overwriteBehind(S, E.result(S, Each));
    for (const Operand *Each : Library.outputsOf(Event, S))
      Results.overwrite(S, Each->Target, Causes.getArrayRef());
    // Leftover pointers need no reader to do harm.
    for (const Operand *Each : Inputs)
      if (M.is(Each->Pointee, ir::Type::Kind::Pointer))
        for (UnsetRead *Cause : Own)
          if (Cause->Target == Each->Target)
            Results.reveal(*Cause, Event.Where, S);
    if (answersHost(M, Event))
      for (UnsetRead *Cause : Causes)
        Results.reveal(*Cause, Event.Where, S);
  }
}

void UnsetMemory::onCall(const Call &Event, Paths &P) {
  copy(Event, P);
  compute(Event, P);
  if (Kernels.current())
    return;
  for (const Operand &Each : Event.Operands) {
    if (Each.Bound->Is == Role::HostReads)
      Results.look(*Event.Where.At, Each, P.front());
    if (Each.Bound->Is == Role::HostWrites)
      for (State &S : P)
        Results.overwrite(S, Each.Target, {});
  }
}

static Kind kindOf(const device::Touch &Read) {
  if (Read.Is == device::Touch::Kind::Write)
    return Kind::Flag;
  if (Read.Is == device::Touch::Kind::Atomic && !Read.IsUsed)
    return Kind::Accumulation;
  return Read.Updates ? Kind::Update : Kind::Read;
}

void UnsetMemory::addGapReads(const Replay &Run, const State &S,
                              llvm::SmallVectorImpl<UnsetRead *> &Reads) {
  if (!Run.Found.Missteps.empty() || Run.Found.HasTrapped)
    return;
  for (const device::GapRead &Each : Run.Found.GapReads) {
    const Id<Object> Target = Run.Objects.lookup(Each.Read.Address.Target);
    const Id<Object> Output = Run.Objects.lookup(Each.Landing.Target);
    const Parts *Written = writtenParts(E, Places, S, Target);
    if (!Written || !Output)
      continue;
    UnsetRead &New = Seen.UnsetReads.emplace_back(
        UnsetRead{Run.Shape->Of->Where, Each.Read.Written, Target});
    New.Skipped = Gap{Each.Read.Address.Number, Written->Last, Run.Shape->Of};
    New.Landing = Spot{Output, Each.Landing.Number, S.Taken};
    New.Spreads = Each.IsMixed;
    Reads.push_back(&New);
  }
}

llvm::SmallVector<UnsetRead *> UnsetMemory::unsetReadsOf(const Launch &Event,
                                                         const Paths &P) {
  llvm::SmallVector<UnsetRead *> Reads;
  for (const Replay &Run : llvm::reverse(Seen.Replays)) {
    if (Run.Shape->Of != &Event)
      break;
    for (const device::Deed &Read : Run.Found.UnsetReads)
      if (const Id<Object> Target = Run.Objects.lookup(Read.Address.Target);
          Target && Target != Event.Shared &&
          isUnsetOnAll(P, Store.pointerTo(Target)))
        Reads.push_back(Results.record(
            {Event.Where, Read.Written, Target, kindOf(Read)}, P.front()));
    if (!isGuessing(P))
      for (const State &S : P)
        addGapReads(Run, S, Reads);
  }
  return Reads;
}

void UnsetMemory::onLaunch(const Launch &Event, Paths &P) {
  llvm::SmallVector<UnsetRead *> Own;
  if (llvm::none_of(P, mayBeCapturing))
    Own = unsetReadsOf(Event, P);
  for (State &S : P) {
    Results.passOn(Event, Own, S);
    S.Modelled.edit<LastLaunch>().Time = Store.now();
  }
}

void UnsetMemory::beforeUnknownCall(const ir::Instruction &I, Paths &P) {
  for (const auto &[Position, Given] : llvm::enumerate(M[I.Site].Arguments)) {
    if (Kernels.current() || !mayLeadToBuffer(M, Given))
      continue;
    const Value &Passed = E.operand(P.front(), I, Position);
    if (Given.IsReadOnly)
      Results.look(I, Passed, P.front());
    for (State &S : P) {
      if (!Given.IsReadOnly)
        Results.overwrite(S, Passed.Target, {});
      if (!Given.IsReadOnly || Given.Passed == ir::Passing::Copy)
        Results.overwriteBehind(S, Passed);
    }
  }
}

void UnsetMemory::joinPaths(Facts &Into, const Facts &From) {
  if (const uint64_t Other = From.get<LastLaunch>().Time;
      Other > Into.get<LastLaunch>().Time)
    Into.edit<LastLaunch>().Time = Other;
}

} // namespace cudalint::models
