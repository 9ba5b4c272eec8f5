//===- UnsetReads.cpp - Reads of what nothing has written -----------------===//

#include "device/Faults.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::device {

namespace {

/// What the block may have written to one region, other than by updating it.
struct Written {
  /// The first epoch with a write to an unknown place.
  uint32_t Anywhere = UINT32_MAX;
  /// By byte, the first epoch with a write.
  llvm::DenseMap<int64_t, uint32_t> Bytes;
};

} // namespace

static bool isUnset(const Setup &Launch, const Touch &T) {
  return T.Address.Target && Launch.Regions[T.Address.Target].IsUnset;
}

static llvm::DenseMap<Id<Region>, Written>
collectWrites(const Setup &Launch, llvm::ArrayRef<Trace> Block) {
  llvm::DenseMap<Id<Region>, Written> All;
  for (const Trace &Thread : Block) {
    for (const Touch &Each : Thread.Touches) {
      if (!isUnset(Launch, Each) || Each.Is == Touch::Kind::Read ||
          Each.Updates)
        continue;
      Written &Own = All[Each.Address.Target];
      // The other blocks do the same to other parts of global memory.
      if (Each.Is == Touch::Kind::Escape || Each.Address.Token != 0 ||
          Each.Address.has(Trait::Assumed) || !isShared(Launch, Each)) {
        Own.Anywhere =
            std::min(Own.Anywhere, isShared(Launch, Each) ? Each.Epoch : 0);
        continue;
      }
      for (const int64_t Byte : llvm::seq<int64_t>(
               Each.Address.Number, Each.Address.Number + Each.Size)) {
        uint32_t &First = Own.Bytes.try_emplace(Byte, Each.Epoch).first->second;
        First = std::min(First, Each.Epoch);
      }
    }
  }
  return All;
}

static bool mayBeWritten(const Written &Own, const Touch &Read) {
  if (Own.Anywhere <= Read.Epoch)
    return true;
  if (Read.Address.Token != 0)
    return !Own.Bytes.empty();
  // A write in the same epoch is a race, and reported as that.
  return Own.Bytes.lookup_or(Read.Address.Number, UINT32_MAX) <= Read.Epoch;
}

/// Whether anything may come of the atomic updates of a shared array.
static bool isReadOut(llvm::ArrayRef<Trace> Block, Id<Region> Target) {
  return llvm::any_of(Block, [&](const Trace &Thread) {
    return !Thread.HasEnded ||
           llvm::any_of(Thread.Touches, [&](const Touch &Each) {
             return Each.Address.Target == Target &&
                    (Each.IsUsed || Each.Is == Touch::Kind::Escape);
           });
  });
}

/// Whether nobody reads what \p Update puts back in shared memory, as with the
/// idle lanes of a scan over a block's warps.
static bool isWasted(llvm::ArrayRef<Trace> Block, const Touch &Update) {
  if (Update.Is != Touch::Kind::Read || !Update.Updates ||
      Update.Address.Token != 0)
    return false;
  bool IsRead = false, IsReplaced = false;
  for (const Trace &Thread : Block) {
    IsRead |= !Thread.HasEnded || Thread.HasCutLoop;
    for (const Touch &Each : Thread.Touches) {
      if (Each.Address.Target != Update.Address.Target || &Each == &Update ||
          Each.Epoch < Update.Epoch)
        continue;
      const int64_t Ahead = Update.Address.Number - Each.Address.Number;
      const bool Covers =
          Each.Address.Token == 0 && Ahead >= 0 && Ahead < Each.Size;
      IsReplaced |= Covers && Each.Is == Touch::Kind::Write && !Each.Updates &&
                    Each.Epoch == Update.Epoch + 1;
      IsRead |= Each.Is == Touch::Kind::Escape ||
                (Each.IsUsed && (Covers || Each.Address.Token != 0));
    }
  }
  return !IsRead || IsReplaced;
}

/// The flags that the kernel raises for some data, and never lowers. Whatever
/// they held before then stands for the other answer.
static std::vector<Deed> findUnclearedFlags(const Setup &Launch,
                                            llvm::ArrayRef<Trace> Block) {
  llvm::MapVector<Id<Region>, std::optional<Deed>> Raised;
  llvm::SmallDenseSet<Id<Region>> Scalars;
  for (const Trace &Thread : Block) {
    for (const Touch &Each : Thread.Touches) {
      // A count of arrivals surely picks some thread.
      if (Each.Is == Touch::Kind::Atomic && Each.IsUsed)
        return {};
      if (!Each.Address.Target || isShared(Launch, Each))
        continue;
      if (Each.Is != Touch::Kind::Read && Each.Sure == Certainty::Doubtful &&
          Launch.Regions[Each.Address.Target].Extent == Each.Size)
        Scalars.insert(Each.Address.Target);
      if (!isUnset(Launch, Each))
        continue;
      std::optional<Deed> &First =
          Raised.try_emplace(Each.Address.Target, Deed{Each, Thread.Of})
              .first->second;
      const bool Raises =
          Each.Is == Touch::Kind::Write && Each.Written &&
          Each.Sure == Certainty::Doubtful && !Each.IsAtEdge &&
          Each.Stored.isNumber() &&
          Launch.Regions[Each.Address.Target].Extent == Each.Size;
      if (!Raises || !Thread.HasEnded ||
          (First && First->Stored.Number != Each.Stored.Number))
        First.reset();
    }
  }
  // Of two, one may say whether the other is valid.
  if (Scalars.size() > 1)
    return {};
  std::vector<Deed> Flags;
  for (const std::optional<Deed> &Each : llvm::make_second_range(Raised))
    if (Each)
      Flags.push_back(*Each);
  return Flags;
}

std::vector<Deed> findUnsetReads(const Setup &Launch,
                                 llvm::ArrayRef<Trace> Block) {
  const bool IsWholeBlock = int64_t(Block.size()) == volumeOf(Launch.Block);
  size_t ExactEpochs = IsWholeBlock ? commonEpochs(Block) : 0;
  for (const Trace &Thread : Block)
    if (Thread.FirstGap)
      ExactEpochs = std::min(ExactEpochs, Thread.FirstGap->second);
  llvm::DenseMap<Id<Region>, Written> Writes = collectWrites(Launch, Block);
  std::vector<Deed> Found = findUnclearedFlags(Launch, Block);
  for (const Trace &Thread : Block) {
    for (const size_t Position : llvm::seq(Thread.Touches.size())) {
      const Touch &Each = Thread.Touches[Position];
      if (!isUnset(Launch, Each))
        continue;
      const bool IsShared = isShared(Launch, Each);
      const bool Matters = Each.Is == Touch::Kind::Atomic
                               ? Each.Updates
                               : Each.Is == Touch::Kind::Read &&
                                     (IsShared ? Each.IsResult : Each.IsUsed);
      // Then it does not matter which element is read, or what was left out.
      const bool IsNeverSet = Launch.Regions[Each.Address.Target].IsNeverSet;
      // Before the first barrier, only the thread's own writes can count.
      const bool AreWritesKnown =
          IsNeverSet ||
          ((!Thread.FirstGap || Position < Thread.FirstGap->first) &&
           Each.Epoch <
               std::max<size_t>(ExactEpochs, Each.WarpEpoch == 0 &&
                                                 !Each.At->IsVolatile &&
                                                 (IsWholeBlock || !IsShared)));
      if (!Matters || !AreWritesKnown || !Each.Written ||
          (Each.Sure > Certainty::Guarded &&
           (IsShared || Each.Is != Touch::Kind::Atomic)) ||
          (Each.Address.has(Trait::Assumed) && !IsNeverSet))
        continue;
      const std::optional<int64_t> Extent =
          Launch.Regions[Each.Address.Target].Extent;
      const bool IsOutside =
          Each.Address.Token == 0 && Extent &&
          (Each.Address.Number < 0 || Each.Address.Number >= Extent);
      if (!IsOutside && !mayBeWritten(Writes[Each.Address.Target], Each) &&
          llvm::none_of(Found,
                        [&](const Deed &Old) {
                          return Old.Address.Target == Each.Address.Target;
                        }) &&
          !(IsShared && isWasted(Block, Each)))
        Found.push_back({Each, Thread.Of});
    }
  }
  llvm::erase_if(Found, [&](const Deed &Each) {
    return isShared(Launch, Each) && !isReadOut(Block, Each.Address.Target);
  });
  return Found;
}

} // namespace cudalint::device
