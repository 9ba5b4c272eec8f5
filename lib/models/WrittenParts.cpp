//===- WrittenParts.cpp - Buffers that are written in part ----------------===//

#include "models/WrittenParts.h"
#include "device/Intrinsics.h"
#include "models/Guesses.h"
#include "models/Streams.h"
#include "models/UnseenWrites.h"
#include "models/UnsetMemory.h"

namespace cudalint::models {

using api::Role;
using device::Stripe;
using device::Stripes;
using ir::Opcode;
using symbolic::Witness;

static constexpr int64_t Far = symbolic::Interval::Far;

static bool isInDefaultRun(const State &S) {
  return !S.Failure && Witness(/*UsesDefaults=*/true).allows(S.Taken);
}

/// Its value in the default run, if that is a size or an offset.
static std::optional<int64_t> amountOf(const Term *Number) {
  const std::optional<int64_t> Known =
      Number ? Witness(/*UsesDefaults=*/true).evaluate(*Number).Value
             : std::nullopt;
  return Known >= 0 && Known < Far ? Known : std::nullopt;
}

const Parts *writtenParts(const engine::Machine &E, const Spaces &Places,
                          const State &S, Id<Object> Buffer) {
  const Contents *C = E.Store.find(S, Buffer);
  if (!C || C->ExplainedAt == 0)
    return nullptr;
  const Parts &Known = C->Modelled.get<Parts>();
  return Known.Time != 0 && !Known.Set.covers(Far) &&
                 !mayBeWrittenUnseen(E, Places, S, Buffer, Known.Time) &&
                 isInDefaultRun(S)
             ? &Known
             : nullptr;
}

WrittenParts::WrittenParts(World &W, const Spaces &Places, const Heap &Buffers,
                           const Launches &Kernels, KernelEvents &Seen)
    : CudaModel(W, {Opcode::Load}), Places(Places), Buffers(Buffers),
      Kernels(Kernels), Seen(Seen) {}

bool WrittenParts::isFollowed(const State &S, Id<Object> Buffer) const {
  return isUnset(E, Places, S, Buffer) || writtenParts(E, Places, S, Buffer);
}

Stripe WrittenParts::stripeOf(const Value &Address, int64_t Size,
                              const State &S) {
  Witness Default(/*UsesDefaults=*/true);
  return Stripe::of(*Address.Number->Value,
                    intervalOf(*Address.Number, S.Known, Default, Make), Size);
}

/// Vouches for the write that the engine is about to make.
void WrittenParts::describe(State &S, Id<Object> Buffer, Parts New) {
  const Term *Extent = Buffers.snapshot(S, Store.pointerTo(Buffer)).Extent;
  if (New.Set.empty() || New.Set.covers(amountOf(Extent).value_or(Far)) ||
      !isInDefaultRun(S) || mayBeCapturing(S) || Buffers.picksRounds(S))
    return;
  New.Time = Store.now();
  New.Taken = S.Taken;
  Contents &C = Store.edit(S, Buffer);
  C.ExplainedAt = Store.now();
  C.Modelled.edit<Parts>() = std::move(New);
}

void WrittenParts::addWrite(State &S, Id<Object> Buffer, const Stripes &Bytes,
                            Filler By) {
  if (!isFollowed(S, Buffer))
    return;
  const Parts &Old = Store.find(S, Buffer)->Modelled.get<Parts>();
  Parts New = Old;
  New.Set.add(Bytes);
  if (!(New.Set == Old.Set))
    New.Last = By;
  describe(S, Buffer, std::move(New));
}

void WrittenParts::onAccess(const Access &Event, const Paths &P) {
  if (!Event.During || !Event.Writes)
    return;
  const ir::Instruction &I = *Event.Where.At;
  const bool IsAtomic = Event.Through && isUpdate(device::intrinsicOf(M, I));
  const auto Size =
      int64_t(I.Op == Opcode::Store || I.Op == Opcode::Copy ? M.sizeOf(I.OfType)
              : IsAtomic ? M.sizeOf(Event.Pointer.Pointee)
                         : 0);
  for (const Id<Object> Buffer : Store.allocationsIn(Event.Pointer.Target))
    if (llvm::any_of(Kernels.hostPaths(), [&](const State &Host) {
          return isFollowed(Host, Buffer);
        }))
      for (const State &S : P)
        ByKernel[Buffer].add(Size == 0 ? Stripe()
                                       : stripeOf(Event.Pointer, Size, S));
}

void WrittenParts::onLaunch(const Launch &Event, Paths &P) {
  for (const auto &[Buffer, Bytes] : ByKernel.takeVector())
    for (State &S : P)
      addWrite(S, Buffer, Bytes, {Event.Where, /*By=*/nullptr});
}

/// A copy of a buffer with gaps has them too.
bool WrittenParts::passOnGaps(State &S, const Call &Event) {
  const Operand &To = *Event.find(Role::Destination);
  const Operand *From = Event.find(Role::Source);
  const Parts *Source = From && From->isPointer()
                            ? writtenParts(E, Places, S, From->Target)
                            : nullptr;
  const std::optional<int64_t> Start = amountOf(To.Number);
  if (!Source || !Start || !amountOf(From->Number) ||
      Objects[To.Target].Is == Object::Kind::Summary)
    return false;
  // Only the default run's size shows that the copy gets as far as a later gap.
  const int64_t Size =
      amountOf(Event.number(Role::Bytes))
          .value_or(Source->Set.first() - *amountOf(From->Number));
  Parts New{{}, Source->Last, Source->CopyOf ? Source->CopyOf : From->Target};
  New.Set.add({0, *Start});
  New.Set.add(Source->Set, *Start - *amountOf(From->Number));
  New.Set.add({*Start + std::max<int64_t>(Size, 0), Far});
  describe(S, To.Target, std::move(New));
  return true;
}

void WrittenParts::onCall(const Call &Event, Paths &P) {
  const Operand *To = Event.find(Role::Destination);
  const api::Effect Does = Event.row().Does;
  if ((Does != api::Effect::Copy && Does != api::Effect::Set) || !To ||
      !To->isPointer() || !Event.find(Role::Bytes) || Kernels.current())
    return;
  for (State &S : P) {
    if (passOnGaps(S, Event) || !Places.isCudaMemory(*To) ||
        Objects[To->Target].Is != Object::Kind::Allocation)
      continue;
    Stripes Bytes;
    Bytes.add(
        stripeOf(*To, amountOf(Event.number(Role::Bytes)).value_or(Far), S));
    addWrite(S, To->Target, Bytes, {Event.Where, &Event});
  }
}

/// An element among the \p Used that lies in a gap.
static std::optional<int64_t> findGap(const Stripes &Set, const Stripe &Used,
                                      int64_t Extent) {
  const int64_t Steps = (Used.End - Used.Width - Used.First) / Used.Stride;
  for (const int64_t Offset : {Used.First, Used.First + (Steps * Used.Stride)})
    if (Offset < Extent && !Set.meets(Offset, Used.Width))
      return Offset;
  return std::nullopt;
}

void WrittenParts::before(const ir::Instruction &I, Paths &P) {
  if (Kernels.current() || !I.Written)
    return;
  for (const State &S : P) {
    const Value &Address = E.operand(S, I, 0);
    const Parts *Known = Address.isPointer()
                             ? writtenParts(E, Places, S, Address.Target)
                             : nullptr;
    if (!Known || Places.spaceOf(Address) == api::Space::Device ||
        isGuessing(P))
      continue;
    const std::optional<Stripe> Used =
        OnHost.bytesUsedBy(I, Address, S, Known->Taken);
    const std::optional<int64_t> Offset =
        Used ? findGap(
                   Known->Set, *Used,
                   amountOf(Buffers.snapshot(S, Address).Extent).value_or(Far))
             : std::nullopt;
    if (!Offset)
      continue;
    UnsetRead &New = Seen.UnsetReads.emplace_back(UnsetRead{
        E.site(I), I.Written, Known->CopyOf ? Known->CopyOf : Address.Target});
    New.SeenAt = New.Where;
    New.Skipped = Gap{*Offset, Known->Last};
  }
}

/// The next round may read what this one has left out.
bool WrittenParts::needsExactRound(const Contents &Before,
                                   const Contents &After) {
  return Before.IsUntouched && After.ExplainedAt != 0 &&
         After.Modelled.get<Parts>().Time != 0;
}

bool WrittenParts::joinObjects(Facts &Into, const Facts &From) {
  if (Into.shares<Parts>(From))
    return false;
  Parts &Own = Into.edit<Parts>();
  const Parts &Other = From.get<Parts>();
  // One path has not written the new buffer at all.
  if ((Own.Time == 0 || Other.Time == 0) && !Own.CopyOf && !Other.CopyOf) {
    if (Own.Time == 0)
      Own = Other;
    return false;
  }
  // The next round of a loop may write yet another part.
  if (!(Own.Set == Other.Set))
    Own.Set.add(Stripe());
  Own.Time = std::max(Own.Time, Other.Time);
  Own.Taken = commonStart(Own.Taken, Other.Taken);
  return false;
}

} // namespace cudalint::models
