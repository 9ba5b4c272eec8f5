//===- Streams.cpp - The work that is in flight ---------------------------===//

#include "models/Streams.h"
#include "models/LibraryCalls.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::models {

using api::Effect;
using api::Role;
using api::Space;
using api::Trait;

/// A path remembers no more than this.
static constexpr size_t MaxPendingWork = 32;

namespace {
struct Queue {
  llvm::SmallVector<PendingWork, 0> Pending;
  unsigned Captures = 0;
  /// The host may learn from a callback that work has ended.
  bool HasCallback = false;
};
} // namespace

llvm::ArrayRef<PendingWork> pendingWork(const State &S) {
  return S.Modelled.get<Queue>().Pending;
}

bool mayBeCapturing(const State &S) {
  return S.Modelled.get<Queue>().Captures != 0;
}

bool isNonBlocking(const Placement &Stream) {
  constexpr int64_t NonBlockingFlag = 1;
  const Term *Flags =
      Stream.Origin ? Stream.Origin->number(Role::Value) : nullptr;
  return Flags && Flags->constant() == NonBlockingFlag;
}

/// Whether both are the same call on the same memory, as in a loop.
static bool isRepeatOf(const Work &A, const Work &B) {
  return A.Where.At == B.Where.At && A.Stream.Target == B.Stream.Target &&
         A.Marks == B.Marks &&
         llvm::equal(A.Uses, B.Uses,
                     [](const Work::Use &X, const Work::Use &Y) {
                       return X.Target == Y.Target;
                     });
}

static void enqueue(State &S, const Work &New, bool IsCertain) {
  Queue &Q = S.Modelled.edit<Queue>();
  llvm::erase_if(Q.Pending, [&](const PendingWork &Old) {
    return isRepeatOf(*Old.Enqueued, New);
  });
  if (Q.Pending.size() >= MaxPendingWork)
    Q.Pending.erase(Q.Pending.begin());
  Q.Pending.push_back({&New, IsCertain && Q.Captures == 0});
}

static void waitPerhaps(State &S) {
  if (llvm::any_of(pendingWork(S),
                   [](const PendingWork &Each) { return Each.IsCertain; }))
    for (PendingWork &Each : S.Modelled.edit<Queue>().Pending)
      Each.IsCertain = false;
}

/// Waits for what \p Stream holds among the first \p Count items. The integer 0
/// is the default stream.
void Streams::waitForStream(State &S, const Value &Stream, size_t Count) const {
  const auto IsCreated = [&](const Value &V) {
    return V.isPointer() && !V.MayBeNull &&
           Objects[V.Target].Is == Object::Kind::Allocation;
  };
  const auto IsKnown = [&](const Value &V) {
    return IsCreated(V) || V.isNull();
  };
  const auto IsNonBlocking = [&](const Value &V) {
    return IsCreated(V) && isNonBlocking(Places[V.Target]);
  };
  const auto IsSame = [&](const Value &V) {
    if (V.isPointer() && Stream.isPointer())
      return V.Target == Stream.Target &&
             Objects[V.Target].Is != Object::Kind::Summary;
    return V.constant() && V.constant() == Stream.constant();
  };
  auto &Pending = S.Modelled.edit<Queue>().Pending;
  // Blocking streams are ordered through any work in the default stream.
  bool IsOrdered = !IsCreated(Stream);
  for (size_t Index = Count; Index-- != 0;) {
    PendingWork &Each = Pending[Index];
    const Value &Own = Each.Enqueued->Stream;
    IsOrdered |= !IsCreated(Own);
    if (IsSame(Own))
      Pending.erase(Pending.begin() + Index);
    else if (Each.IsLinked || !IsKnown(Own) || !IsKnown(Stream) ||
             (IsOrdered && !IsNonBlocking(Own) && !IsNonBlocking(Stream)))
      Each.IsCertain = false;
  }
}

void Streams::waitForEvent(State &S, const Value &Event) const {
  const llvm::ArrayRef<PendingWork> Pending = pendingWork(S);
  const auto Record =
      llvm::find_if(llvm::reverse(Pending), [&](const PendingWork &Each) {
        return Event.isPointer() && Each.Enqueued->Marks == Event.Target;
      });
  if (Record == Pending.rend() || !Record->IsCertain)
    waitPerhaps(S);
  else
    waitForStream(S, Record->Enqueued->Stream, Pending.rend() - Record);
}

/// A library that may give a result to the host has to wait for it.
static bool mayAnswerHost(const ir::Module &M, const Call &Event) {
  return Event.HasDeviceScalars != true &&
         llvm::any_of(Event.Operands, [&](const Operand &Each) {
           return Each.Bound->Is == Role::Scalar &&
                  !argumentOf(M, Event, Each).IsReadOnly;
         });
}

/// Whether both sides of a copy are in one of the spaces.
bool Streams::copiesWithin(const Call &Event,
                           std::initializer_list<Space> Allowed) const {
  return llvm::all_of(
      std::array{Role::Source, Role::Destination}, [&](Role Side) {
        const Operand *Buffer = Event.find(Side);
        return Buffer && llvm::is_contained(Allowed, Places.spaceOf(*Buffer));
      });
}

bool Streams::isCertainlyAsync(const Call &Event) const {
  const api::Function &Row = Event.row();
  if (mayAnswerHost(M, Event) ||
      copiesWithin(Event, {Space::Pageable, Space::Pinned}))
    return false;
  if (copiesWithin(Event, {Space::Device}) && !Event.Api->Name.contains("Peer"))
    return true;
  if (Row.has(Trait::Async) || Row.Does == Effect::RecordEvent)
    return true;
  // A memset of host memory blocks.
  const Operand *To =
      Row.Does == Effect::Set ? Event.find(Role::Destination) : nullptr;
  return To && Places.isCudaMemory(*To) && Places.spaceOf(*To) != Space::Pinned;
}

void Streams::waitForTransfer(const Call &Own, const Value &Stream,
                              State &S) const {
  const Operand *To = Own.find(Role::Destination);
  const Operand *From = Own.find(Role::Source);
  const auto IsPageable = [&](const Operand *Buffer) {
    return Buffer && Places.spaceOf(*Buffer) == Space::Pageable &&
           !Buffer->IsRegistered;
  };
  const auto MayBePageable = [&](const Operand *Buffer) {
    return IsPageable(Buffer) ||
           (Buffer && Places.spaceOf(*Buffer) == Space::Unknown);
  };
  if (Own.row().Does == Effect::Copy && IsPageable(To))
    waitForStream(S, Stream, pendingWork(S).size());
  else if (MayBePageable(To) || MayBePageable(From) || !isCertainlyAsync(Own))
    waitPerhaps(S);
}

static bool destroysUserObjects(const ir::Module &M, const Call &Own) {
  const Operand *Self = Own.find(Role::Self);
  return Self && Self->Pointee && M[Self->Pointee].HoldsUserObjects;
}

void Streams::synchronize(const Call &Own, State &S) const {
  const api::Function &Row = Own.row();
  if (Row.Does == Effect::Capture)
    ++S.Modelled.edit<Queue>().Captures;
  if (Row.has(Trait::EndsCapture) && mayBeCapturing(S))
    --S.Modelled.edit<Queue>().Captures;
  if (Row.has(Trait::CallsBack))
    S.Modelled.edit<Queue>().HasCallback = true;
  if (pendingWork(S).empty())
    return;
  const Operand *Given = Own.find(Role::Stream);
  const Value Stream = Given ? Value(*Given) : Value::integer(Make.literal(0));
  switch (Row.Does) {
  case Effect::WaitForDevice:
  case Effect::Reset:
    return S.Modelled.edit<Queue>().Pending.clear();
  case Effect::WaitForStream:
    return waitForStream(S, Stream, pendingWork(S).size());
  case Effect::WaitForEvent:
    return waitForEvent(S, *Own.find(Role::Event));
  case Effect::WaitForSome:
    return waitPerhaps(S);
  case Effect::Copy:
  case Effect::Set:
    if (Row.has(Trait::Cuda))
      waitForTransfer(Own, Stream, S);
    return;
  case Effect::Free:
  case Effect::Destroy:
    if ((Row.has(Trait::Cuda) && !Row.has(Trait::Async)) ||
        Row.In == Space::Device || Row.has(Trait::Owns) ||
        destroysUserObjects(M, Own))
      waitPerhaps(S);
    return;
  case Effect::LinkStreams:
    for (PendingWork &Each : S.Modelled.edit<Queue>().Pending)
      Each.IsLinked = true;
    return;
  default:
    if (Row.has(Trait::Replaces) || Row.has(Trait::Waits) ||
        mayAnswerHost(M, Own) ||
        (Row.Does == Effect::Wrap &&
         !Own.Api->Name.ends_with("(constructor)") &&
         destroysUserObjects(M, Own)) ||
        (Row.In == Space::Device && Row.Of == api::Family::Container))
      waitPerhaps(S);
  }
}

Work &Streams::start(Site Where) {
  LastStart = Store.now();
  return W.Seen.Works.emplace_back(Work{Where});
}

bool Streams::leavesWork(const Call &Event) const {
  const api::Function &Row = Event.row();
  // A blocking copy may return early, and any copy waits for pageable memory
  // that it writes.
  const Operand *To = Event.find(Role::Destination);
  const Space Into = To ? Places.spaceOf(*To) : Space::Unknown;
  const bool IsDone = Row.Does == Effect::Copy && !Row.has(Trait::Async) &&
                      (Into == Space::Pageable || Into == Space::Pinned);
  const bool IsEmpty = llvm::any_of(Event.Operands, [](const Operand &Each) {
    return (Each.Bound->Is == Role::Bytes || Each.Bound->Is == Role::Scratch) &&
           Each.isNull();
  });
  return llvm::is_contained({Effect::Copy, Effect::Set, Effect::RunOnDevice,
                             Effect::RecordEvent},
                            Row.Does) &&
         !IsDone && !IsEmpty && !Row.has(Trait::OnHost) &&
         !Row.has(Trait::Iterators) && !isInKernel(Event.Where);
}

/// How many bytes from the start of \p Buffer the call uses without a gap; null
/// if that is unknown.
static const Term *contiguousBytes(const Call &Event, const Operand &Buffer,
                                   Terms &Make) {
  if (Buffer.Covers)
    return Buffer.Bound->Spans && Buffer.Bound->Spans->Stride ? nullptr
                                                              : Buffer.Covers;
  const Term *Width = Event.number(Role::Width),
             *Height = Event.number(Role::Height);
  const Term *Pitch =
      Event.number(Buffer.Bound->Is == Role::Source ? Role::SourcePitch
                                                    : Role::DestinationPitch);
  if (Width && Height && Pitch && Pitch->Value == Width->Value &&
      !Event.find(Role::Array))
    return Make.apply(ir::Operator::Multiply, Width, Height);
  return Event.number(Role::Bytes);
}

void Streams::onCall(const Call &Event, Paths &) {
  Started = nullptr;
  if (!leavesWork(Event))
    return;
  Work &New = start(Event.Where);
  Started = &New;
  New.By = &Event;
  New.RunsCode = Event.row().Does == Effect::RunOnDevice;
  if (const Operand *Stream = Event.find(Role::Stream)) {
    New.Stream = *Stream;
    New.StreamWritten = Stream->Written;
  } else if (!New.RunsCode && !Event.Api->Name.ends_with("Async")) {
    New.Stream = Value::integer(Make.literal(0));
  }
  if (const Operand *Recorded = Event.find(Role::Event);
      Recorded && Recorded->isPointer() &&
      Objects[Recorded->Target].Is == Object::Kind::Allocation)
    New.Marks = Recorded->Target;
  for (const Operand &Each : Event.Operands) {
    const Role Is = Each.Bound->Is;
    if (!api::isBuffer(Is) || !Each.isPointer() ||
        (Is == Role::Scalar && Event.HasDeviceScalars != true))
      continue;
    const Term *Bytes = contiguousBytes(Event, Each, Make);
    New.Uses.push_back(
        {Each.Target,
         Is == Role::Destination || Is == Role::DeviceWrites ||
             (Is == Role::Scalar && !argumentOf(M, Event, Each).IsReadOnly),
         Each.Number,
         Bytes ? Make.apply(ir::Operator::Add, Each.Number, Bytes) : nullptr});
  }
}

std::optional<Value> Streams::applyCall(const Call &Own, const Call &Event,
                                        State &S) {
  synchronize(Own, S);
  if (Started)
    enqueue(S, *Started, isCertainlyAsync(Event));
  return std::nullopt;
}

void Streams::onLaunch(const Launch &Event, Paths &P) {
  const ir::Instruction &I = *Event.Where.At;
  Work &New = start(Event.Where);
  New.Stream = Buffers.agreedOperand(P, I, ir::StreamArgument);
  New.StreamWritten = M[I.Site].Arguments[ir::StreamArgument].Written;
  New.Uses.assign(Event.Uses);
  New.RunsCode = true;
  for (State &S : P)
    enqueue(S, New, /*IsCertain=*/true);
}

/// Polling a volatile flag is a way to wait.
void Streams::after(const ir::Instruction &Load, State &S, Value &) {
  if (Load.IsVolatile)
    waitPerhaps(S);
}

bool mayWait(const ir::Module &M, const ir::CallSite &Site) {
  const llvm::StringRef Name = M[Site.Callee].Name;
  if (!M[Site.Callee].IsLibrary || Name.starts_with("cu"))
    return true;
  if (Name.contains("::"))
    return Name.contains("atomic") ||
           (!Name.starts_with("std::") && !Name.starts_with("__gnu_cxx::") &&
            !Name.starts_with("dim3::"));
  return llvm::any_of(Site.Arguments, [&](const ir::Argument &Given) {
    return M.is(Given.OfType, ir::Type::Kind::Pointer) && !Given.IsReadOnly;
  });
}

void Streams::onUnseenCode(const ir::Instruction &I, State &S,
                           bool RunsOurCode) {
  if (const api::BoundFunction *Api = W.Library.find(I.Site);
      Api && (Api->Row->has(Trait::Prompt) || Api->Row->has(Trait::Async)))
    return;
  if (RunsOurCode || S.Modelled.get<Queue>().HasCallback ||
      mayWait(M, M[I.Site]))
    waitPerhaps(S);
}

/// A callee that is given CUDA memory may start work on it.
void Streams::afterUnknownCall(const ir::Instruction &I, Paths &P) {
  bool TakesCudaMemory = false;
  for (unsigned Position = 0; Position != M[I.Site].Arguments.size();
       ++Position)
    TakesCudaMemory |=
        Places.isCudaMemory(Buffers.agreedOperand(P, I, Position));
  if (!TakesCudaMemory || isInKernel(E.site(I)))
    return;
  Work &New = start(E.site(I));
  New.RunsCode = true;
  for (State &S : P) {
    waitPerhaps(S);
    enqueue(S, New, /*IsCertain=*/false);
  }
}

/// Work is surely running on memory that the host can touch.
bool Streams::isBusy(const State &S, uint64_t Since) {
  const auto IsHostMemory = [&](const Work::Use &U) {
    return Places[U.Target].In == Space::Pinned ||
           Places[U.Target].In == Space::Managed ||
           Buffers.snapshot(S, Store.pointerTo(U.Target)).IsRegistered;
  };
  return LastStart > Since &&
         llvm::any_of(pendingWork(S), [&](const PendingWork &Each) {
           return Each.IsCertain &&
                  llvm::any_of(Each.Enqueued->Uses, IsHostMemory);
         });
}

static const PendingWork *findRepeat(llvm::ArrayRef<PendingWork> List,
                                     const PendingWork &Wanted) {
  const PendingWork *Found = llvm::find_if(List, [&](const PendingWork &Each) {
    return isRepeatOf(*Each.Enqueued, *Wanted.Enqueued);
  });
  return Found == List.end() ? nullptr : Found;
}

void Streams::joinPaths(Facts &Into, const Facts &From) {
  if (Into.shares<Queue>(From))
    return;
  Queue &Own = Into.edit<Queue>();
  const Queue &Other = From.get<Queue>();
  Own.Captures = std::max(Own.Captures, Other.Captures);
  Own.HasCallback |= Other.HasCallback;
  for (PendingWork &Each : Own.Pending) {
    const PendingWork *Twin = findRepeat(Other.Pending, Each);
    Each.IsCertain &= Twin && Twin->IsCertain;
    Each.IsLinked |= Twin && Twin->IsLinked;
  }
  for (const PendingWork &Each : Other.Pending)
    if (Own.Pending.size() < MaxPendingWork && !findRepeat(Own.Pending, Each))
      Own.Pending.push_back({Each.Enqueued, false});
}

} // namespace cudalint::models
