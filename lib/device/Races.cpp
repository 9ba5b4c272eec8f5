//===- Races.cpp - Two threads on the same bytes --------------------------===//

#include "device/DataIndices.h"
#include "device/Faults.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::device {

namespace {

class RaceFinder {
public:
  RaceFinder(const Setup &Launch, llvm::ArrayRef<Trace> Block,
             llvm::ArrayRef<Trace> Others);
  std::vector<Race> run() &&;

private:
  /// The region, the unknown part of the address, the granule and the epoch.
  using Place = std::tuple<Id<Region>, uint64_t, int64_t, uint32_t>;

  bool isFollowed(const Touch &T) const;
  template <typename Visitor> void forEachPlace(const Touch &T, Visitor Visit);
  bool areOrdered(const Access &A, const Access &B) const;
  bool isHarmful(const Access &Write, const Access &Other) const;
  bool isPlausible(const Access &Write, const Access &Other) const;
  void compare(const Access &Write, const Access &Other);

  void add(const Access &Write, const Access &Other, int64_t Crowd = 0);

  const Setup &Launch;
  llvm::ArrayRef<Trace> Block, Others;
  const size_t Epochs;
  bool HasFence = false;
  bool SharesFlags = false;
  /// For each region that is written, the size of its smallest write.
  llvm::SmallDenseMap<Id<Region>, uint32_t> Granules;
  /// A few of the writes to each place, by different threads.
  llvm::DenseMap<Place, llvm::SmallVector<Access, 1>> Writes;
  std::vector<Race> Found;
};

} // namespace

RaceFinder::RaceFinder(const Setup &Launch, llvm::ArrayRef<Trace> Block,
                       llvm::ArrayRef<Trace> Others)
    : Launch(Launch), Block(Block), Others(Others),
      Epochs(commonEpochs(Block)) {
  for (const Trace &Thread : llvm::concat<const Trace>(Block, Others)) {
    HasFence |= Thread.HasFence;
    for (const Touch &Each : Thread.Touches) {
      SharesFlags |= Each.At->IsVolatile || Each.Is == Touch::Kind::Atomic;
      if ((Each.Is == Touch::Kind::Write || Each.Is == Touch::Kind::Atomic) &&
          Each.Size != 0) {
        uint32_t &Smallest =
            Granules.try_emplace(Each.Address.Target, Each.Size).first->second;
        Smallest = std::min(Smallest, Each.Size);
      }
    }
  }
}

bool RaceFinder::isFollowed(const Touch &T) const {
  constexpr uint32_t MaxSize = 64;
  if (T.Is == Touch::Kind::Escape || !T.Written || T.Size > MaxSize ||
      T.Address.has(Trait::Opaque) || !Granules.contains(T.Address.Target) ||
      (!T.Address.Target && T.Address.Token == 0))
    return false;
  // With a fence, a flag or a counter hands data from one thread to another.
  return isShared(Launch, T) ? T.Epoch < Epochs && !(HasFence && SharesFlags)
                             : !HasFence && !T.At->IsVolatile;
}

template <typename Visitor>
void RaceFinder::forEachPlace(const Touch &T, Visitor Visit) {
  const int64_t Granule = Granules.lookup(T.Address.Target);
  // A barrier does nothing for threads of different blocks.
  const uint32_t Epoch = isShared(Launch, T) ? T.Epoch : 0;
  for (int64_t Offset = 0; Offset < T.Size; Offset += Granule)
    Visit(Place(T.Address.Target, T.Address.Token,
                llvm::divideFloorSigned(T.Address.Number + Offset, Granule),
                Epoch));
}

bool RaceFinder::areOrdered(const Access &A, const Access &B) const {
  if (A.By->Of.Block != B.By->Of.Block)
    return false;
  if (A.By->Of.Thread == B.By->Of.Thread || A.Does->Epoch != B.Does->Epoch ||
      A.Does->Epoch >= Epochs)
    return true;
  // `volatile` is how older code counts on a warp in lockstep.
  return A.By->Of.rank(Launch.Block) / WarpSize ==
             B.By->Of.rank(Launch.Block) / WarpSize &&
         (A.Does->WarpEpoch != B.Does->WarpEpoch || A.Does->At->IsVolatile ||
          B.Does->At->IsVolatile);
}

static bool surelyDiffer(const Value &A, const Value &B) {
  return A.identity() != B.identity() && !A.has(Trait::Opaque) &&
         !B.has(Trait::Opaque);
}

bool RaceFinder::isHarmful(const Access &Write, const Access &Other) const {
  const Touch &W = *Write.Does, &O = *Other.Does;
  const bool IsShared = isShared(Launch, W);
  if (W.Is == Touch::Kind::Atomic || O.Is == Touch::Kind::Atomic)
    // A plain read of what atomics update is often a harmless first look.
    return W.Is != O.Is &&
           (O.Is != Touch::Kind::Read || (IsShared && O.IsResult));
  if (O.Is == Touch::Kind::Write)
    return W.Size == O.Size && surelyDiffer(W.Stored, O.Stored);
  if (!O.IsUsed || (!IsShared && W.Stored.isNumber()))
    return false;
  // The reader may have stored the very value itself.
  const Touch *Last = &O;
  while (Last != Other.By->Touches.data() && (--Last)->Epoch == O.Epoch)
    if (Last->Is == Touch::Kind::Write &&
        Last->Address.identity() == W.Address.identity())
      return Last->Updates || surelyDiffer(Last->Stored, W.Stored);
  return true;
}

/// Whether the condition of a write has the old value in it twice. As in `a + b
/// < a`, it may then never hold.
static bool comparesWithItself(const Access &Write) {
  unsigned Reads = 0;
  for (const Touch *Each = Write.Does; Each != Write.By->Touches.data() &&
                                       (--Each)->Epoch == Write.Does->Epoch &&
                                       Each->Is == Touch::Kind::Read;)
    if (Each->Sure != Certainty::Doubtful &&
        Each->Address.identity() == Write.Does->Address.identity() &&
        ++Reads == 2)
      return true;
  return false;
}

/// Whether some run makes both accesses.
bool RaceFinder::isPlausible(const Access &Write, const Access &Other) const {
  const Certainty Best = std::min(Write.Does->Sure, Other.Does->Sure),
                  Worst = std::max(Write.Does->Sure, Other.Does->Sure);
  // A guard on the same unknown may keep the other thread away.
  if ((Write.Does->IsAtEdge || Other.Does->IsAtEdge) &&
      Best != Certainty::Certain)
    return false;
  if (isShared(Launch, *Write.Does))
    return Best != Certainty::Doubtful &&
           !(Write.Does->Sure == Certainty::Doubtful &&
             comparesWithItself(Write));
  // An unknown bound may well be what keeps the threads of a large grid apart.
  const auto IsAmongFirst = [&](const Access &Each) {
    return Each.By->Of.rank(Launch.Block) <= 1;
  };
  const bool IsAssumed = Worst != Certainty::Certain ||
                         Write.Does->Address.has(Trait::Assumed) ||
                         Other.Does->Address.has(Trait::Assumed);
  return !IsAssumed || (Worst <= Certainty::Guarded && IsAmongFirst(Write) &&
                        IsAmongFirst(Other));
}

void RaceFinder::add(const Access &Write, const Access &Other, int64_t Crowd) {
  Race New{{*Write.Does, Write.By->Of}, {*Other.Does, Other.By->Of}, {}, Crowd};
  if (const std::vector<Barrier> &Passed = Write.By->Barriers;
      isShared(Launch, New.Write))
    New.Between = {
        New.Write.Epoch != 0 ? Passed[New.Write.Epoch - 1].At : nullptr,
        New.Write.Epoch < Passed.size() ? Passed[New.Write.Epoch].At : nullptr};
  const auto IsSame = [&](const Race &Old) {
    return Old.Write.Address.Target == New.Write.Address.Target &&
           Old.Between == New.Between;
  };
  constexpr int MaxPairsEach = 4;
  if (llvm::count_if(Found, IsSame) < MaxPairsEach &&
      llvm::none_of(Found, [&](const Race &Old) {
        return Old.Write.At == New.Write.At && Old.Other.At == New.Other.At;
      }))
    Found.push_back(New);
}

void RaceFinder::compare(const Access &Write, const Access &Other) {
  const Touch &W = *Write.Does, &O = *Other.Does;
  if (W.Address.Number < O.Address.Number + O.Size &&
      O.Address.Number < W.Address.Number + W.Size &&
      !areOrdered(Write, Other) && isPlausible(Write, Other) &&
      isHarmful(Write, Other))
    add(Write, Other);
}

std::vector<Race> RaceFinder::run() && {
  constexpr size_t MaxWritesEach = 4;
  for (const bool IsReading : {false, true}) {
    for (const Trace &Thread : llvm::concat<const Trace>(Block, Others)) {
      for (const Touch &Each : Thread.Touches) {
        if ((Each.Is == Touch::Kind::Read) != IsReading || !isFollowed(Each) ||
            (isShared(Launch, Each) &&
             Thread.Of.Block != Block.front().Of.Block))
          continue;
        forEachPlace(Each, [&](const Place &Where) {
          const auto Known =
              IsReading ? Writes.find(Where) : Writes.try_emplace(Where).first;
          if (Known == Writes.end())
            return;
          for (const Access &Write : Known->second)
            compare(Write, {&Each, &Thread});
          if (!IsReading &&
              (Known->second.size() < MaxWritesEach ||
               Known->second.back().By->Of.Block != Thread.Of.Block))
            Known->second.push_back({&Each, &Thread});
        });
      }
    }
  }
  for (const Meeting &Each : findCrowds(Launch, Block, Epochs))
    add(Each.Write, Each.Other, Each.Crowd);
  if (!HasFence)
    for (const Meeting &Each : findEarlyLookups(Launch, Block, Epochs))
      add(Each.Write, Each.Other);
  return std::move(Found);
}

std::vector<Race> findRaces(const Setup &Launch, llvm::ArrayRef<Trace> Block,
                            llvm::ArrayRef<Trace> Others) {
  if (llvm::any_of(llvm::concat<const Trace>(Block, Others),
                   std::mem_fn(&Trace::HasOwnOrder)))
    return {};
  return RaceFinder(Launch, Block, Others).run();
}

} // namespace cudalint::device
