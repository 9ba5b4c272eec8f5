//===- DataIndices.cpp - Races through an index that is data --------------===//

#include "device/DataIndices.h"
#include "device/Faults.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint::device {

/// More threads than an array has elements cannot each update their own.
std::vector<Meeting> findCrowds(const Setup &Launch,
                                llvm::ArrayRef<Trace> Block, size_t Epochs) {
  llvm::MapVector<std::pair<const ir::Instruction *, uint32_t>,
                  llvm::SmallVector<Access, 0>>
      Updates;
  for (const Trace &Thread : Block)
    for (const Touch &Each : Thread.Touches)
      if (Each.Is == Touch::Kind::Write && Each.Updates && Each.Written &&
          Each.Address.Target && Each.Address.has(Trait::Data) &&
          Each.Sure <= Certainty::Guarded && Each.Epoch < Epochs &&
          Each.WarpEpoch == 0 && !Each.IsPicked)
        if (auto &Known = Updates[{Each.At, Each.Epoch}];
            Known.empty() || Known.back().By != &Thread)
          Known.push_back({&Each, &Thread});
  std::vector<Meeting> Found;
  for (const llvm::ArrayRef<Access> Crowd : llvm::make_second_range(Updates)) {
    const Touch &First = *Crowd.front().Does;
    if (const std::optional<int64_t> Extent =
            Launch.Regions[First.Address.Target].Extent;
        Extent && int64_t(Crowd.size() * First.Size) > *Extent &&
        Crowd.size() > 1)
      Found.push_back({Crowd[0], Crowd[1], int64_t(Crowd.size())});
  }
  return Found;
}

/// Whether data alone picks the element, so that it is no thread's own.
static bool isLookup(const Touch &T) {
  return T.Address.Token != 0 && !T.IsPicked && T.Address.has(Trait::Data) &&
         T.Address.has(Trait::ByThread) &&
         !T.Address.has(Trait::Placed | Trait::Opaque | Trait::Assumed) &&
         (T.Is != Touch::Kind::Read || T.IsUsed);
}

/// Dynamic shared memory of unknown size may be carved up, and only its first
/// array has a known place.
static bool isInWholeTable(const Setup &Launch, const Touch &Lookup) {
  constexpr int64_t MaxTable = 256 * 1024;
  if (const std::optional<int64_t> Extent =
          Launch.Regions[Lookup.Address.Target].Extent)
    return *Extent <= MaxTable;
  return Lookup.Address.Number == 0 && !Lookup.Address.has(Trait::Given);
}

/// An access of another warp, if those that conflict with \p Lookup go over the
/// whole of its array.
static std::optional<Access> findSweep(const Setup &Launch,
                                       llvm::ArrayRef<Trace> Block,
                                       const Access &Lookup) {
  const Touch &Wanted = *Lookup.Does;
  // Of an array of unknown size, as many elements as two warps take.
  const int64_t Extent = Launch.Regions[Wanted.Address.Target].Extent.value_or(
      2 * WarpSize * Wanted.Size);
  const auto WarpOf = [&](const Trace &Thread) {
    return Thread.Of.rank(Launch.Block) / WarpSize;
  };
  llvm::BitVector Covered(Extent);
  std::optional<Access> Found;
  for (const Trace &Thread : Block) {
    for (const Touch &Each : Thread.Touches) {
      const bool Conflicts = Each.Is == Touch::Kind::Write ||
                             (Each.Is == Touch::Kind::Read && Each.IsUsed &&
                              Wanted.Is != Touch::Kind::Read);
      if (!Conflicts || !Each.Written || Each.Epoch != Wanted.Epoch ||
          Each.Address.Target != Wanted.Address.Target ||
          Each.Address.Token != 0 || Each.Sure > Certainty::Guarded ||
          Each.Address.has(Trait::Assumed) || Each.Address.Number < 0 ||
          Each.Address.Number + Each.Size > Extent)
        continue;
      // The order of two stores of one value does not matter.
      if (Each.Is == Touch::Kind::Write && Wanted.Is == Touch::Kind::Write &&
          Each.Stored.identity() == Wanted.Stored.identity())
        continue;
      // Where every thread fills the whole table, none waits for another.
      if (&Thread == Lookup.By && Each.Is == Touch::Kind::Write && Found &&
          Found->Does->Address.Number == Each.Address.Number)
        return std::nullopt;
      Covered.set(Each.Address.Number, Each.Address.Number + Each.Size);
      if (!Found && WarpOf(Thread) != WarpOf(*Lookup.By))
        Found = {&Each, &Thread};
    }
  }
  return Covered.all() ? Found : std::nullopt;
}

/// A table in shared memory is used while the block still fills it, or is read
/// out while the block still adds to it.
std::vector<Meeting> findEarlyLookups(const Setup &Launch,
                                      llvm::ArrayRef<Trace> Block,
                                      size_t Epochs) {

  const Trace &Last =
      *llvm::max_element(Block, [&](const Trace &A, const Trace &B) {
        return A.Of.rank(Launch.Block) < B.Of.rank(Launch.Block);
      });
  llvm::SmallDenseSet<std::pair<const ir::Instruction *, uint32_t>> Tried;
  std::vector<Meeting> Found;
  for (const Touch &Each : Last.Touches) {
    if (!isShared(Launch, Each) || !isLookup(Each) || !Each.Written ||
        Each.Is == Touch::Kind::Escape || Each.Epoch >= Epochs ||
        Each.Sure == Certainty::Assumed || !isInWholeTable(Launch, Each) ||
        !Tried.insert({Each.At, Each.Epoch}).second)
      continue;
    const Access Lookup{&Each, &Last};
    if (const std::optional<Access> Sweep = findSweep(Launch, Block, Lookup))
      Found.push_back(Sweep->Does->Is == Touch::Kind::Write
                          ? Meeting{*Sweep, Lookup}
                          : Meeting{Lookup, *Sweep});
  }
  return Found;
}

} // namespace cudalint::device
