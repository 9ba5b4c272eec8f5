//===- UnsetMemory.cpp - Memory that nothing has written ------------------===//

#include "models/UnsetMemory.h"
#include "models/Guesses.h"
#include "models/LibraryCalls.h"
#include "models/Streams.h"
#include "models/Tensors.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint::models {

using api::Role;
using ir::Opcode;

/// What `FILE` stands for. Only the C library makes one, so it is no buffer.
static constexpr llvm::StringLiteral FileStream = "_IO_FILE";

namespace {

struct Times {
  /// Of the last write through a pointer that may point into any buffer.
  uint64_t WildWrite = 0;
  uint64_t Launch = 0;
};

/// The buffers that hold what was computed from an unset read.
struct Spoiled {
  llvm::SmallVector<std::pair<Id<Object>, UnsetRead *>, 0> Buffers;
};

} // namespace

bool isUnset(const engine::Machine &E, const Spaces &Places, const State &S,
             Id<Object> Target) {
  const Contents *C = E.Store.find(S, Target);
  const Call *Origin = Places[Target].Origin;
  return C && C->IsUntouched && C->Epoch > S.Modelled.get<Times>().WildWrite &&
         !S.Failure && E.Objects[Target].Is == Object::Kind::Allocation &&
         Origin &&
         (Origin->row().Does == api::Effect::Allocate ||
          Origin->row().has(api::Trait::LeavesUnset)) &&
         Places[Target].Of != api::Family::None &&
         !Origin->row().has(api::Trait::Zeroes) &&
         !Origin->row().has(api::Trait::Declared);
}

static llvm::SmallVector<UnsetRead *, 1> causesIn(const State &S,
                                                  Id<Object> Buffer) {
  llvm::SmallVector<UnsetRead *, 1> Causes;
  for (const auto &[Target, Cause] : S.Modelled.get<Spoiled>().Buffers)
    if (Target == Buffer)
      Causes.push_back(Cause);
  return Causes;
}

static void overwrite(State &S, Id<Object> Buffer,
                      llvm::ArrayRef<UnsetRead *> Causes) {
  if (Causes.empty() && S.Modelled.get<Spoiled>().Buffers.empty())
    return;
  auto &All = S.Modelled.edit<Spoiled>().Buffers;
  const auto Before = causesIn(S, Buffer);
  llvm::erase_if(All, [&](const auto &Each) { return Each.first == Buffer; });
  for (UnsetRead *Cause : Causes)
    All.emplace_back(Buffer, Cause);
  for (UnsetRead *Cause : Before)
    Cause->IsDiscarded |=
        !llvm::is_contained(llvm::make_second_range(All), Cause);
}

UnsetMemory::UnsetMemory(World &W, const Spaces &Places,
                         const Launches &Kernels, KernelEvents &Seen)
    : CudaModel(W, {Opcode::Load, Opcode::Store, Opcode::Copy, Opcode::Forget,
                    Opcode::Assembly}),
      Places(Places), Kernels(Kernels), Seen(Seen) {}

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

void UnsetMemory::look(const ir::Instruction &I, const Value &Pointer,
                       const State &S) {
  if (Pointer.isPointer() && !S.Failure &&
      Places.spaceOf(Pointer) != api::Space::Device)
    for (UnsetRead *Cause : causesIn(S, Pointer.Target))
      if (!Cause->SeenAt && !Cause->IsDiscarded)
        Cause->SeenAt = E.site(I);
}

/// An element of a buffer that a launch was evidently meant to fill.
void UnsetMemory::readOnHost(const ir::Instruction &I, const Paths &P) {
  const Value &Pointer = E.operand(P.front(), I, 0);
  look(I, Pointer, P.front());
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
        {E.site(I), I.Written, Pointer.Target, /*Updates=*/false, E.site(I)});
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
      if (IsUnseen || (isWild(Given) && !(IsOpaque && Given.isInteger())))
        writeAnywhere(S);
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
                      ? causesIn(S, From->Target)
                      : llvm::SmallVector<UnsetRead *, 1>();
    if (Own)
      Causes.push_back(Own);
    overwrite(S, To->Target, Causes);
    // The caller asked for it.
    if (IsDownload && Objects[To->Target].IsGiven &&
        !E.Graph.hasCallers(*Event.Where.In->entry().Function))
      look(*Event.Where.At, *To, S);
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
      Own.push_back(&Seen.UnsetReads.emplace_back(UnsetRead{Event.Where,
                                                            Each->Written,
                                                            Each->Target,
                                                            /*Updates=*/false,
                                                            {},
                                                            &Event}));
  for (State &S : P) {
    llvm::SmallSetVector<UnsetRead *, 4> Causes(Own.begin(), Own.end());
    for (const Operand *Each : Inputs)
      Causes.insert_range(causesIn(S, Each->Target));
    for (const Operand &Each : Event.Operands)
      if (Each.isPointer() && !argumentOf(M, Event, Each).IsReadOnly &&
          llvm::is_contained({Role::DeviceWrites, Role::Scalar},
                             Each.Bound->Is))
        overwrite(S, Each.Target, Causes.getArrayRef());
  }
}

void UnsetMemory::onCall(const Call &Event, Paths &P) {
  copy(Event, P);
  compute(Event, P);
  for (const Operand &Each : Event.Operands) {
    const Role Is = Each.Bound->Is;
    if (Is == Role::HostReads && !Kernels.current())
      look(*Event.Where.At, Each, P.front());
    if (llvm::is_contained(
            {Role::Destination, Role::HostWrites, Role::DeviceWrites}, Is) &&
        isWild(Each))
      for (State &S : P)
        writeAnywhere(S);
  }
}

void UnsetMemory::onLaunch(const Launch &Event, Paths &P) {
  llvm::SmallVector<UnsetRead *> Own;
  if (!Seen.Replays.empty() && Seen.Replays.back().Shape->Of == &Event &&
      Event.IsComplete && !KernelWritesAnywhere &&
      llvm::none_of(P, mayBeCapturing))
    for (const device::Deed &Read : Seen.Replays.back().Found.UnsetReads)
      if (const Id<Object> Target =
              Seen.Replays.back().Objects.lookup(Read.Address.Target);
          Target && Target != Event.Shared &&
          isUnsetOnAll(P, Store.pointerTo(Target)))
        Own.push_back(&Seen.UnsetReads.emplace_back(
            UnsetRead{Event.Where, Read.Written, Target, Read.Updates}));
  for (State &S : P) {
    llvm::SmallSetVector<UnsetRead *, 4> Causes(Own.begin(), Own.end());
    for (const Work::Use &Each : Event.Uses)
      if (!Each.Writes)
        Causes.insert_range(causesIn(S, Each.Target));
    for (const Work::Use &Each : Event.Uses)
      if (Each.Writes)
        overwrite(S, Each.Target, Causes.getArrayRef());
    S.Modelled.edit<Times>().Launch = Store.now();
    if (KernelWritesAnywhere || !Event.IsComplete)
      writeAnywhere(S);
  }
  KernelWritesAnywhere = false;
}

void UnsetMemory::beforeUnknownCall(const ir::Instruction &I, Paths &P) {
  for (const auto &[Position, Given] : llvm::enumerate(M[I.Site].Arguments)) {
    const Value &Passed = E.operand(P.front(), I, Position);
    const Id<ir::Type> Pointee = M.pointee(Given.OfType);
    if (!M.is(Given.OfType, ir::Type::Kind::Pointer) ||
        (Pointee && M[Pointee].ClassName == FileStream))
      continue;
    if (!Kernels.current() && Given.IsReadOnly)
      look(I, Passed, P.front());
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
      RunsOurCode || !Callee || !M[Callee].IsLibrary)
    writeAnywhere(S);
}

/// A tensor that an entry point returns is its result.
void UnsetMemory::onReturn(State &S) {
  if (const Value Elements = returnedTensor(E, S); Elements.isPointer())
    for (UnsetRead *Cause : causesIn(S, Elements.Target))
      Cause->SeenAt = Cause->Where;
}

void UnsetMemory::joinPaths(Facts &Into, const Facts &From) {
  if (!Into.shares<Times>(From)) {
    Times &Own = Into.edit<Times>();
    Own.WildWrite = std::max(Own.WildWrite, From.get<Times>().WildWrite);
    Own.Launch = std::max(Own.Launch, From.get<Times>().Launch);
  }
  if (!Into.shares<Spoiled>(From))
    for (const auto &Each : From.get<Spoiled>().Buffers)
      if (!llvm::is_contained(Into.get<Spoiled>().Buffers, Each))
        Into.edit<Spoiled>().Buffers.push_back(Each);
}

} // namespace cudalint::models
