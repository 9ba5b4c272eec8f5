//===- UnsetMemory.cpp - Memory that nothing has written ------------------===//

#include "models/UnsetMemory.h"
#include "models/Guesses.h"
#include "models/LibraryCalls.h"
#include "models/Streams.h"
#include "models/WrittenParts.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint::models {

using api::Role;
using ir::Opcode;
using Kind = UnsetRead::Kind;

/// Only its library makes a `FILE` or a group of threads.
static bool holdsNoBuffer(const ir::Type &T) {
  return T.ClassName == "_IO_FILE" ||
         llvm::StringRef(T.ClassName).starts_with("cooperative_groups::");
}

namespace {

struct Times {
  /// Of the last write through a pointer that may point into any buffer.
  uint64_t WildWrite = 0;
  /// The same by the host's own code, which cannot reach device memory.
  uint64_t WildHostWrite = 0;
  /// Of the last call of code out of sight, which may write any buffer whose
  /// address has been kept somewhere.
  uint64_t UnseenCall = 0;
  uint64_t Launch = 0;
};

} // namespace

bool mayBeWrittenUnseen(const engine::Machine &E, const Spaces &Places,
                        const State &S, Id<Object> Target, uint64_t Since) {
  const Times &Last = S.Modelled.get<Times>();
  return Since <= Last.WildWrite ||
         (Since <= Last.WildHostWrite &&
          Places[Target].In != api::Space::Device) ||
         (Since <= Last.UnseenCall && E.Objects[Target].IsKept);
}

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
      Places(Places), Kernels(Kernels), Seen(Seen), Results(W, Places, Seen) {}

bool UnsetMemory::isWild(const Value &Pointer) const {
  if (!Pointer.isPointer())
    return !Pointer.constant();
  if (Places.spaceOf(Pointer) == api::Space::Pageable)
    return false;
  // What the entry point was given is older than anything that it allocates.

  const Object &Target = Objects[Pointer.Target];
  if (Target.Is != Object::Kind::Summary)
    return Target.Is == Object::Kind::Opaque && !Target.IsGiven;
  return Target.Address || Target.Members.size() >= Object::MaxMembers ||
         llvm::any_of(Target.Members, [&](Id<Object> Each) {
           return isWild(Store.pointerTo(Each));
         });
}

void UnsetMemory::writeAnywhere(State &S) {
  if (Kernels.current())
    KernelWritesAnywhere = true;
  else
    S.Modelled.edit<Times>().WildWrite = Store.now();
}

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
      P.front().Modelled.get<Times>().Launch >
          Store.find(P.front(), Pointer.Target)->Epoch &&
      llvm::all_of(P, [&](const State &S) {
        return E.operand(S, I, 0).Target == Pointer.Target;
      }))
    Seen.UnsetReads.push_back(
        {E.site(I), I.Written, Pointer.Target, Kind::Read, E.site(I)});
}

void UnsetMemory::before(const ir::Instruction &I, Paths &P) {
  if (I.Op == Opcode::Load) {
    if (!Kernels.current())
      readOnHost(I, P);
    return;
  }
  for (State &S : P) {
    const bool IsOpaque = I.Op == Opcode::Assembly || I.Op == Opcode::Forget;
    for (const ir::Register Each :
         llvm::ArrayRef(I.Operands)
             .take_front(IsOpaque ? I.Operands.size() : 1)) {
      const Value &Given = E.result(S, Each);
      // The launch does not learn of a kernel's write that is no plain access.
      const bool IsUnseen = Kernels.current() && (IsOpaque || !I.Written) &&
                            Given.isPointer() &&
                            !Store.variableOf(Given.Target);
      if (!Kernels.current() && Given.isPointer())
        Results.overwrite(S, Given.Target, {});
      if (!IsUnseen && (!isWild(Given) || (IsOpaque && Given.isInteger())))
        continue;
      if (IsOpaque || Kernels.current())
        writeAnywhere(S);
      else
        S.Modelled.edit<Times>().WildHostWrite = Store.now();
    }
  }
}

void UnsetMemory::copy(const Call &Event, Paths &P) {
  const Operand *From = Event.find(Role::Source),
                *To = Event.find(Role::Destination);
  const bool IsDownload = From && To && Event.row().isTransfer() &&
                          Places.spaceOf(*From) == api::Space::Device &&
                          Places.spaceOf(*To) != api::Space::Device;
  UnsetRead *Own = IsDownload && isUnsetOnAll(P, *From) &&
                           Event.number(Role::Bytes) != Make.literal(0) &&
                           P.front().Modelled.get<Times>().Launch != 0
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

/// The numbers that \p Event takes by address, such as alpha and beta.
static llvm::SmallVector<std::optional<int64_t>, 2>
scalarsOf(engine::Machine &E, const Call &Event, State &S) {
  llvm::SmallVector<std::optional<int64_t>, 2> Numbers;
  for (const Operand &Each : Event.Operands)
    if (Each.Bound->Is == Role::Scalar &&
        argumentOf(E.M, Event, Each).IsReadOnly)
      Numbers.push_back(
          E.Store.load(S, Each, E.M.pointee(Each.Bound->OfType)).constant());
  return Numbers;
}

/// The operands that the library surely reads.
llvm::SmallVector<const Operand *> UnsetMemory::inputsOf(const Call &Event,
                                                         State &S) {
  const ir::Instruction &I = *Event.Where.At;
  const llvm::StringRef Name = Event.Api->Name;
  const auto Factors = scalarsOf(E, Event, S);
  // With a beta of 0, `geam` leaves one of its two inputs out.
  if (Name.contains("geam") || (!Factors.empty() && Factors.front() == 0))
    return {};
  for (const auto &[Position, Given] : llvm::enumerate(M[I.Site].Arguments))
    if (E.operand(S, I, Position).constant() == 0 &&
        llvm::is_contained<llvm::StringRef>({"int", "int64_t", "size_t"},
                                            M[Given.OfType].Spelling))
      return {};
  const bool Adds = Name.starts_with("cublas") && Factors.size() == 2 &&
                    Factors.back().value_or(0) != 0;
  llvm::SmallVector<const Operand *> Inputs;
  for (const Operand &Each : Event.Operands)
    if (Each.isPointer() && (Each.Bound->Is == Role::DeviceReads
                                 ? argumentOf(M, Event, Each).IsReadOnly ||
                                       !Name.starts_with("cublas")
                                 : Each.Bound->Is == Role::DeviceWrites &&
                                       Adds && Name.contains("gem")))
      Inputs.push_back(&Each);
  return Inputs;
}

/// A library's work passes unset data on, as a kernel does.
void UnsetMemory::compute(const Call &Event, Paths &P) {
  const Operand *Scratch = Event.find(Role::Scratch);
  if (Event.row().Does != api::Effect::RunOnDevice || Kernels.current() ||
      (Scratch && !Scratch->isPointer()) || llvm::any_of(P, mayBeCapturing))
    return;
  llvm::SmallVector<UnsetRead *> Own;
  const llvm::SmallVector<const Operand *> Inputs = inputsOf(Event, P.front());
  for (const Operand *Each : Inputs)
    if (Places.spaceOf(*Each) == api::Space::Device && isUnsetOnAll(P, *Each))
      Own.push_back(Results.record({Event.Where, Each->Written, Each->Target,
                                    Kind::Read, /*SeenAt=*/{}, &Event},
                                   P.front()));
  for (State &S : P) {
    llvm::SmallSetVector<UnsetRead *, 4> Causes(Own.begin(), Own.end());
    for (const Operand *Each : Inputs)
      Causes.insert_range(Results.causesComputedFrom(S, Each->Target));
    // After this call an input no longer counts as unset, yet the next reads it
    // too.
    for (UnsetRead *Cause : Own)
      Results.overwrite(S, Cause->Target, Cause);
    for (const Operand &Each : Event.Operands)
      if (Each.isPointer() && !argumentOf(M, Event, Each).IsReadOnly &&
          llvm::is_contained({Role::DeviceWrites, Role::Scalar},
                             Each.Bound->Is))
        Results.overwrite(S, Each.Target, Causes.getArrayRef());
  }
}

void UnsetMemory::onCall(const Call &Event, Paths &P) {
  copy(Event, P);
  compute(Event, P);
  for (const Operand &Each : Event.Operands) {
    const Role Is = Each.Bound->Is;
    if (Is == Role::HostReads && !Kernels.current())
      Results.look(*Event.Where.At, Each, P.front());
    if (Is == Role::HostWrites && !Kernels.current())
      for (State &S : P)
        Results.overwrite(S, Each.Target, {});
    if (llvm::is_contained(
            {Role::Destination, Role::HostWrites, Role::DeviceWrites}, Is) &&
        isWild(Each))
      for (State &S : P)
        writeAnywhere(S);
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
    New.Landing = Spot{Output, Each.Landing.Number};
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
  if (Event.IsComplete && !KernelWritesAnywhere &&
      llvm::none_of(P, mayBeCapturing))
    Own = unsetReadsOf(Event, P);
  for (State &S : P) {
    Results.passOn(Event, Own, S);
    S.Modelled.edit<Times>().Launch = Store.now();
    if (KernelWritesAnywhere || !Event.IsComplete)
      writeAnywhere(S);
  }
  KernelWritesAnywhere = false;
}

void UnsetMemory::beforeUnknownCall(const ir::Instruction &I, Paths &P) {
  const ir::CallSite &Site = M[I.Site];
  for (const auto &[Position, Given] : llvm::enumerate(Site.Arguments)) {
    const Value &Passed = E.operand(P.front(), I, Position);
    const Id<ir::Type> Pointee = M.pointee(Given.OfType);
    if (!M.is(Given.OfType, ir::Type::Kind::Pointer) ||
        (Pointee && holdsNoBuffer(M[Pointee])))
      continue;
    if (!Kernels.current() && Given.IsReadOnly)
      Results.look(I, Passed, P.front());
    else if (!Kernels.current())
      for (State &S : P)
        Results.overwrite(S, Passed.Target, {});
    // An object that is larger than a number may hold pointers.
    const bool IsPlain = M.sizeOf(Pointee) < Memory::PointerSize ||
                         M.is(Pointee, ir::Type::Kind::Floating);
    const bool IsLocal = Passed.isPointer() && Store.variableOf(Passed.Target);
    if (Kernels.current() ? !IsPlain || !(Given.IsReadOnly || IsLocal)
                          : !Given.IsReadOnly && isWild(Passed))
      for (State &S : P)
        writeAnywhere(S);
  }
}

void UnsetMemory::onUnseenCode(const ir::Instruction &I, State &S,
                               bool RunsOurCode) {
  if (const Id<ir::Function> Callee = M[I.Site].Callee;
      !RunsOurCode && Callee && M[Callee].IsLibrary)
    return;
  // Code that a parse error has dropped may name any variable.
  if (Kernels.current() || E.Current->Function->HasErrors)
    writeAnywhere(S);
  else
    S.Modelled.edit<Times>().UnseenCall = Store.now();
}

void UnsetMemory::joinPaths(Facts &Into, const Facts &From) {
  if (!Into.shares<Times>(From)) {
    Times &Own = Into.edit<Times>();
    for (uint64_t Times::*Each : {&Times::WildWrite, &Times::WildHostWrite,
                                  &Times::UnseenCall, &Times::Launch})
      Own.*Each = std::max(Own.*Each, From.get<Times>().*Each);
  }
}

} // namespace cudalint::models
