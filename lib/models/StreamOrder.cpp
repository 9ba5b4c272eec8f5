//===- StreamOrder.cpp - What orders the work of two streams --------------===//

#include "models/StreamOrder.h"
#include "models/Guesses.h"
#include "models/Streams.h"

namespace cudalint::models {

using api::Effect;
using api::Family;
using api::Role;
using api::Space;
using api::Trait;

/// The negated values of cudaStreamLegacy and cudaStreamPerThread.
static constexpr int64_t Legacy = -1, PerThread = -2;

/// A path remembers no more than this.
static constexpr size_t MaxUnfinished = 48;

struct StreamOrder::Unfinished {
  struct Entry {
    const Operation *Started;
    /// Its own stream among them.
    llvm::SmallVector<Timeline, 2> Followers;

    bool precedes(Timeline Later) const {
      return llvm::is_contained(Followers, Later);
    }
  };
  /// The oldest first.
  llvm::SmallVector<Entry, 0> All;
};

/// With `--default-stream per-thread`, CUDA's headers rename its functions.
static bool isBuiltPerThread(const ir::Module &M) {
  bool IsRenamed = false;
  for (const ir::Function &F : M.Functions) {
    const llvm::StringRef Name = F.Name;
    if (Name == "cudaMemcpy" || Name == "cudaMemcpyAsync" ||
        Name == "cudaStreamSynchronize")
      return false;
    IsRenamed |=
        F.IsLibrary && (Name.ends_with("_ptsz") || Name.ends_with("_ptds"));
  }
  return IsRenamed;
}

StreamOrder::StreamOrder(World &W, Spaces &Places, const Heap &Buffers,
                         const Launches &Kernels)
    : CudaModel(W, ir::Opcode::Load), Places(Places), Buffers(Buffers),
      InKernels(Make, M, Kernels),
      Default(isBuiltPerThread(M) ? PerThread : Legacy) {}

std::optional<StreamOrder::Timeline>
StreamOrder::timelineOf(const Value &Handle) const {
  if (Handle.isNull())
    return Default;
  if (Handle.constant() == -Legacy || Handle.constant() == -PerThread)
    return -*Handle.constant();
  if (Handle.isPointer() && !Handle.MayBeNull &&
      Objects[Handle.Target].Is == Object::Kind::Allocation &&
      isHandle(Places[Handle.Target].Of))
    return Handle.Target.index();
  return std::nullopt;
}

std::optional<StreamOrder::Timeline>
StreamOrder::streamOf(const Call &Event) const {
  if (const Operand *Given = Event.find(Role::Stream))
    return timelineOf(*Given);
  const bool TakesOne = llvm::any_of(
      M[Event.Where.At->Site].Arguments, [&](const ir::Argument &Given) {
        return api::handleFamilyOf(M, Given.OfType) == Family::Stream;
      });
  return TakesOne ? std::nullopt : std::optional(Default);
}

/// Whether it and the legacy stream wait for each other.
bool StreamOrder::isBlocking(Timeline Stream) const {
  if (Stream < 0)
    return true;
  const Placement &Where = Places[Id<Object>(Stream)];
  return Where.Of == Family::Stream && !isNonBlocking(Where);
}

void StreamOrder::forget(State &S) const {
  if (!S.Modelled.get<Unfinished>().All.empty())
    S.Modelled.edit<Unfinished>().All.clear();
}

/// From now on \p Later comes after all that \p Earlier does so far.
void StreamOrder::follow(State &S, Timeline Later, Timeline Earlier) const {
  for (Unfinished::Entry &Each : S.Modelled.edit<Unfinished>().All)
    if (Each.precedes(Earlier) && !Each.precedes(Later))
      Each.Followers.push_back(Later);
}

/// Something is put into \p Stream, which the legacy stream may hold back.
void StreamOrder::enter(State &S, Timeline Stream) const {
  if (Stream != Legacy) {
    if (isBlocking(Stream))
      follow(S, Stream, Legacy);
    return;
  }
  for (Unfinished::Entry &Each : S.Modelled.edit<Unfinished>().All)
    if (!Each.precedes(Legacy) &&
        llvm::any_of(Each.Followers, [&](Timeline T) { return isBlocking(T); }))
      Each.Followers.push_back(Legacy);
}

void StreamOrder::waitFor(State &S, Timeline Reached) const {
  llvm::erase_if(
      S.Modelled.edit<Unfinished>().All,
      [&](const Unfinished::Entry &Each) { return Each.precedes(Reached); });
}

void StreamOrder::synchronize(const Call &Event, State &S) const {
  if (S.Modelled.get<Unfinished>().All.empty())
    return;
  const Effect Does = Event.row().Does;
  const Operand *Given = Event.find(Role::Event);
  const std::optional<Timeline> Mark =
      Given && !Given->isNull() ? timelineOf(*Given) : std::nullopt;
  const std::optional<Timeline> Stream = streamOf(Event);
  if (!Stream || (Given && !Mark))
    return forget(S);
  if (Does == Effect::WaitForEvent)
    return waitFor(S, *Mark);
  if (Does == Effect::LinkStreams)
    follow(S, *Stream, *Mark);
  enter(S, *Stream);
  if (Does == Effect::WaitForStream)
    waitFor(S, *Stream);
  if (Does != Effect::RecordEvent)
    return;
  for (Unfinished::Entry &Each : S.Modelled.edit<Unfinished>().All)
    llvm::erase(Each.Followers, *Mark);
  follow(S, *Mark, *Stream);
}

void StreamOrder::noteRead(Id<Object> Target, bool IsCopy) {
  llvm::erase_if(Latents, [&](const Latent &Each) {
    if (Each.Race.Target != Target || (Each.NeedsCopy && !IsCopy))
      return false;
    W.Seen.StreamRaces.push_back(Each.Race);
    return true;
  });
}

static bool isSameValue(const Value &A, const Value &B) {
  return A.Target == B.Target &&
         (!A.Number || !B.Number || A.Number->Value == B.Number->Value);
}

/// Returns whether the two race.
bool StreamOrder::judge(const Operation &Earlier, const Operation &Later,
                        const State &S) {
  // A benchmark gives the same work to each stream, and drops the results.
  const ir::Instruction &I = *Later.Side.Where.At;
  const bool IsRepeat = llvm::any_of(
      S.Modelled.get<Unfinished>().All, [&](const Unfinished::Entry &Each) {
        const Operation &Old = *Each.Started;
        return Old.Stream == Earlier.Stream &&
               M[Old.Side.Where.At->Site].Callee == M[I.Site].Callee &&
               llvm::equal(Old.Arguments, Later.Arguments, isSameValue);
      });
  std::optional<Latent> Found;
  for (const Footprint &First : Earlier.Touches) {
    for (const Footprint &Second : Later.Touches) {
      const bool BothWrite = First.Writes && Second.Writes;
      if (!conflict(First, Second, Make) || (IsRepeat && BothWrite))
        continue;
      StreamRace Race{Earlier.Side, Later.Side, Second.Target};
      Race.Earlier.Writes = First.Writes;
      Race.Earlier.Buffer = First.Written;
      Race.Later.Writes = Second.Writes;
      Race.Later.Buffer = Second.Written;
      const bool EndsLife =
          Later.Side.By && Later.Side.By->row().Does == Effect::Free;
      const bool BeginsLife = Earlier.Side.By && Earlier.Side.By->Allocated;
      if (EndsLife || BeginsLife || (!BothWrite && !IsRepeat)) {
        W.Seen.StreamRaces.push_back(Race);
        return true;
      }
      // Repeated work that reads what it does not change gives the same result.
      const bool Accumulates =
          llvm::any_of(Later.Touches, [&](const Footprint &Other) {
            return Other.Writes != Second.Writes &&
                   Other.Target == Second.Target;
          });
      if (!IsRepeat || Accumulates)
        Found = Latent{Race, IsRepeat};
    }
  }
  if (Found)
    Latents.push_back(*Found);
  return Found.has_value();
}

void StreamOrder::enqueue(Operation New, Paths &P) {
  if (P.front().Failure || llvm::any_of(P, mayBeCapturing)) {
    for (State &S : P)
      forget(S);
    return;
  }
  llvm::erase_if(New.Touches, [&](const Footprint &Each) {
    return Objects[Each.Target].Is == Object::Kind::Summary &&
           !Objects[Each.Target].Address;
  });
  for (const Footprint &Each : New.Touches)
    if (!Each.Writes)
      noteRead(Each.Target, /*IsCopy=*/New.Side.By != nullptr);
  for (State &S : P)
    enter(S, New.Stream);

  const Unfinished Before = P.front().Modelled.get<Unfinished>();
  for (const Unfinished::Entry &Each : llvm::reverse(Before.All)) {
    const Operation &Old = *Each.Started;
    const auto IsUnordered = [&](const State &S) {
      return llvm::any_of(
          S.Modelled.get<Unfinished>().All, [&](const Unfinished::Entry &Own) {
            return Own.Started == &Old && !Own.precedes(New.Stream);
          });
    };
    // The rest is judged as if the missing wait were there.
    if (!Each.precedes(New.Stream) && llvm::all_of(P, IsUnordered) &&
        !isGuessing(P) && judge(Old, New, P.front()))
      for (State &S : P)
        follow(S, New.Stream, Old.Stream);
  }

  // What follows a free is a use after it, in any stream.
  if (New.Side.By && New.Side.By->row().Does == Effect::Free)
    return;
  New.Time = Store.now();
  const Operation &Added = Operations.emplace_back(std::move(New));
  for (State &S : P) {
    auto &All = S.Modelled.edit<Unfinished>().All;
    if (All.size() >= MaxUnfinished)
      All.erase(All.begin());
    All.push_back({&Added, {Added.Stream}});
  }
}

void StreamOrder::transfer(const Call &Event, Paths &P) {
  const api::Function &Row = Event.row();
  const std::optional<Timeline> Stream = streamOf(Event);
  // A copy between devices waits for both.
  const bool HasOwnOrder = Row.Does == Effect::Copy && !Row.has(Trait::Async) &&
                           !Event.find(Role::Kind) && Row.In == Space::Unknown;
  const Operand *Given = Event.find(Role::Stream);
  if (!Stream || HasOwnOrder || (!Row.isTransfer() && !Given)) {
    for (State &S : P)
      forget(S);
    return;
  }
  Operation New{{Event.Where,
                 Given && !Given->isNull() ? Given->Written : Id<ir::Syntax>()},
                *Stream,
                footprintsOf(Event, Places, Make)};
  New.Side.By = &Event;
  for (const Operand &Each : Event.Operands)
    if (&Each != Given)
      New.Arguments.push_back(Each);
  enqueue(std::move(New), P);

  const Operand *To = Event.find(Role::Destination);
  const bool MayBlock = Row.has(Trait::Async)
                            ? To && !Places.isCudaMemory(*To) &&
                                  claimsDevice(Event, Role::Destination) != true
                            : Row.Does == Effect::Copy || !To ||
                                  Places.spaceOf(*To) != Space::Device;
  if (MayBlock)
    for (State &S : P)
      waitFor(S, *Stream);
}

void StreamOrder::onCall(const Call &Event, Paths &P) {
  const api::Function &Row = Event.row();
  if (isInKernel(Event.Where))
    return;
  switch (Row.Does) {
  case Effect::WaitForStream:
  case Effect::WaitForEvent:
  case Effect::RecordEvent:
  case Effect::LinkStreams:
    for (State &S : P)
      synchronize(Event, S);
    return;
  case Effect::Allocate:
  case Effect::Free:
  case Effect::Copy:
  case Effect::Set:
    if (Row.has(Trait::Cuda))
      return transfer(Event, P);
    break;
  case Effect::CreateHandle:
  case Effect::DestroyHandle:
    if (Row.Of == Family::Stream || Row.Of == Family::Event)
      return;
    break;
  default:
    break;
  }
  const Operand *Self = Event.find(Role::Self);
  if (Row.has(Trait::Cuda) || Row.has(Trait::Owns) ||
      Row.has(Trait::Declared) || Row.In == Space::Device ||
      Row.Does == Effect::WaitForSome ||
      (Self && Self->Pointee && M[Self->Pointee].HoldsUserObjects))
    for (State &S : P)
      forget(S);
}

void StreamOrder::onAccess(const Access &Event, const Paths &P) {
  if (Event.During)
    InKernels.add(Event, P);
  else if (!Event.Writes && !Latents.empty())
    noteRead(Event.Pointer.Target, /*IsCopy=*/true);
}

void StreamOrder::onLaunch(const Launch &Event, Paths &P) {
  const ir::Instruction &I = *Event.Where.At;
  const Value Given = Buffers.agreedOperand(P, I, ir::StreamArgument);
  llvm::SmallVector<Footprint, 2> Touches = InKernels.take(Event);
  const std::optional<Timeline> Stream = timelineOf(Given);
  if (!Stream) {
    for (State &S : P)
      forget(S);
    return;
  }
  Operation New{
      {Event.Where, Given.isNull()
                        ? Id<ir::Syntax>()
                        : M[I.Site].Arguments[ir::StreamArgument].Written},
      *Stream,
      std::move(Touches)};
  for (const auto &[Passed, Own] : llvm::zip_equal(
           llvm::drop_begin(M[I.Site].Arguments, ir::FirstKernelArgument),
           Event.Arguments))
    if (Passed.Passed == ir::Passing::Value)
      New.Arguments.push_back(Own);
  enqueue(std::move(New), P);
}

/// Polling a volatile flag is a way to wait.
void StreamOrder::after(const ir::Instruction &Load, State &S, Value &) {
  if (Load.IsVolatile)
    forget(S);
}

void StreamOrder::onUnseenCode(const ir::Instruction &I, State &S,
                               bool RunsOurCode) {
  if (S.Modelled.get<Unfinished>().All.empty())
    return;
  const api::BoundFunction *Api = W.Library.find(I.Site);
  if (Api && Api->Row->has(Trait::Prompt) && !Api->Row->has(Trait::CallsBack))
    return;
  if (RunsOurCode || mayWait(M, M[I.Site]))
    forget(S);
}

/// A round leaves work in two streams or in one of many, which the next round
/// may overtake.
bool StreamOrder::isBusy(const State &S, uint64_t Since) {
  const auto &All = S.Modelled.get<Unfinished>().All;
  return !All.empty() && llvm::any_of(All, [&](const Unfinished::Entry &Each) {
    return Each.Started->Time > Since &&
           (Each.Started->Stream != All.back().Started->Stream ||
            (Each.Started->Stream >= 0 &&
             Places[Id<Object>(Each.Started->Stream)].IsOneOfMany));
  });
}

void StreamOrder::joinPaths(Facts &Into, const Facts &From) {
  if (Into.shares<Unfinished>(From) || Into.get<Unfinished>().All.empty())
    return;
  const auto &Others = From.get<Unfinished>().All;
  llvm::SmallVector<Unfinished::Entry, 0> Common;
  for (Unfinished::Entry Each : Into.get<Unfinished>().All) {
    const auto *Twin =
        llvm::find_if(Others, [&](const Unfinished::Entry &Other) {
          return Other.Started == Each.Started;
        });
    if (Twin == Others.end())
      continue;
    for (const Timeline Later : Twin->Followers)
      if (!Each.precedes(Later))
        Each.Followers.push_back(Later);
    Common.push_back(std::move(Each));
  }
  Into.edit<Unfinished>().All = std::move(Common);
}

void StreamOrder::onEntryEnd() {
  Latents.clear();
  // The states that the initializers of globals leave are used again.
  for (Operation &Each : llvm::drop_begin(Operations, Retired)) {
    Each.Touches.clear();
    Each.Arguments.clear();
  }
  Retired = Operations.size();
}

} // namespace cudalint::models
