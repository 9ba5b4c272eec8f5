//===- GapReads.cpp - Reads of the part that was not written --------------===//
//
// Threads often compute with the padding of a buffer, and are none the worse.
// So such a read comes with the place that its value goes to.
//
//===----------------------------------------------------------------------===//

#include "device/Faults.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::device {

static bool isExact(const Touch &T) {
  return T.Address.Target && T.Address.Token == 0 &&
         !T.Address.has(Trait::Assumed) && T.Sure <= Certainty::Guarded;
}

static bool readsGap(const Setup &Launch, const Touch &T) {
  if (!isExact(T) || !T.Written || T.At->IsVolatile ||
      !(T.Is == Touch::Kind::Read ||
        (T.Is == Touch::Kind::Atomic && T.Updates)))
    return false;
  const Region &Buffer = Launch.Regions[T.Address.Target];
  const int64_t Offset = T.Address.Number;
  // An unknown size may end where the written part does.
  return !Buffer.SetParts.empty() && Offset >= 0 &&
         Offset + T.Size <= Buffer.Extent.value_or(INT64_MAX) &&
         !Buffer.SetParts.meets(Offset, T.Size) &&
         (T.Sure == Certainty::Certain || Offset < Buffer.SetParts.first());
}

/// The last read of those whose values are combined with that of \p Reading.
static uint32_t lastCombined(const Trace &Thread, uint32_t Reading) {
  while (const uint32_t Later = Thread.Touches[Reading - 1].FlowsInto)
    Reading = Later;
  return Reading;
}

/// Whether the value, or one that it goes into, may be cancelled.
static bool isMasked(const Trace &Thread, uint32_t Reading) {
  for (; Reading != 0; Reading = Thread.Touches[Reading - 1].FlowsInto)
    if (Thread.Touches[Reading - 1].IsMasked)
      return true;
  return false;
}

/// Whether the thread may write something else there afterwards.
static bool isReplaced(const Trace &Thread, const Touch &Write) {
  return llvm::any_of(
      llvm::drop_begin(Thread.Touches, &Write + 1 - Thread.Touches.data()),
      [&](const Touch &Later) {
        return Later.Is == Touch::Kind::Write && !Later.Updates &&
               Later.Address.identity() == Write.Address.identity();
      });
}

/// The first write to global memory of what comes from \p Reading, or null.
static const Touch *findLanding(const Setup &Launch, const Trace &Thread,
                                uint32_t Reading) {
  const Touch &Read = Thread.Touches[Reading - 1];
  if (Read.Is == Touch::Kind::Atomic)
    return &Read;
  if (isMasked(Thread, Reading))
    return nullptr;
  for (const Touch &Each : llvm::drop_begin(Thread.Touches, Reading)) {
    while (Reading != 0 && Reading < Each.Stored.Reading &&
           Thread.Touches[Reading - 1].FlowsInto != 0 &&
           Thread.Touches[Reading - 1].FlowsInto <= Each.Stored.Reading)
      Reading = Thread.Touches[Reading - 1].FlowsInto;
    if (Reading == Each.Stored.Reading && isExact(Each) &&
        !isShared(Launch, Each))
      return isReplaced(Thread, Each) ? nullptr : &Each;
  }
  return nullptr;
}

/// Whether the value is combined with a written element of the same buffer.
static bool isMixed(const Setup &Launch, const Trace &Thread,
                    uint32_t Reading) {
  const Id<Region> Buffer = Thread.Touches[Reading - 1].Address.Target;
  const uint32_t Last = lastCombined(Thread, Reading);
  return llvm::any_of(llvm::seq(Last), [&](uint32_t Position) {
    const Touch &Each = Thread.Touches[Position];
    return Each.Is == Touch::Kind::Read && Each.Address.Target == Buffer &&
           isExact(Each) &&
           Launch.Regions[Buffer].SetParts.meets(Each.Address.Number,
                                                 Each.Size) &&
           lastCombined(Thread, Position + 1) == Last;
  });
}

/// Whether nothing else that the kernel does can have filled the place by then.
static bool areWritesKnown(const Setup &Launch, const Trace &Thread,
                           size_t Position) {
  const Touch &Read = Thread.Touches[Position];
  return Launch.Regions[Read.Address.Target].IsNeverSet ||
         ((!Thread.FirstGap || Position < Thread.FirstGap->first) &&
          Read.Epoch == 0 && Read.WarpEpoch == 0);
}

std::vector<GapRead> findGapReads(const Setup &Launch,
                                  llvm::ArrayRef<const Trace *> Threads) {
  llvm::SmallDenseSet<Id<Region>> Filled;
  for (const Trace *Thread : Threads)
    for (const Touch &Each : Thread->Touches)
      if (Each.Address.Target && Each.Is != Touch::Kind::Read && !Each.Updates)
        Filled.insert(Each.Address.Target);

  std::vector<GapRead> Found;
  for (const Trace *Thread : Threads) {
    llvm::SmallDenseSet<Id<Region>> Tried;
    for (const auto &[Position, Each] : llvm::enumerate(Thread->Touches)) {
      if (!readsGap(Launch, Each) || Filled.contains(Each.Address.Target) ||
          !areWritesKnown(Launch, *Thread, Position) ||
          !Tried.insert(Each.Address.Target).second)
        continue;
      if (const Touch *Landing = findLanding(Launch, *Thread, Position + 1))
        Found.push_back({{Each, Thread->Of},
                         Landing->Address,
                         isMixed(Launch, *Thread, Position + 1)});
    }
  }
  return Found;
}

} // namespace cudalint::device
