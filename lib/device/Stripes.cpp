//===- Stripes.cpp - A set of a buffer's bytes ----------------------------===//

#include "device/Stripes.h"
#include "device/Value.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace cudalint::device {

static constexpr int64_t Far = symbolic::Interval::Far;
/// A set that would need more holds everything.
static constexpr size_t MaxStripes = 24;

Stripe Stripe::of(const symbolic::Polynomial &Offset, symbolic::Interval Reach,
                  int64_t Size) {
  const int64_t Low = std::max(Reach.Low, 1 - Size);
  const int64_t End = std::min(Reach.High + Size, Far);
  const uint64_t Stride = Offset.stride();
  if (Stride <= uint64_t(Size) || !llvm::isUInt<31>(Stride))
    return {Low, End};
  const auto Step = int64_t(Stride);
  return {Low + llvm::mod((Offset.constantPart() % Step) - Low, Step), End,
          Step, Size};
}

bool Stripe::meets(int64_t Offset, int64_t Size) const {
  const int64_t From = std::max(Offset, First);
  const int64_t Phase = (From - First) % Stride;
  const int64_t Next = Phase < Width ? From : From + Stride - Phase;
  return Next < std::min(Offset + Size, End);
}

void Stripes::add(Stripe New) {
  const auto Absorbs = [&](const Stripe &Old) {
    return Old == New ||
           (Old.isSolid() && Old.First <= New.First && Old.End >= New.End);
  };
  if (New.End <= std::max<int64_t>(New.First, 0) || llvm::any_of(All, Absorbs))
    return;
  if (All.size() == MaxStripes)
    New = {};
  llvm::erase_if(All, [&](const Stripe &Old) {
    if (!New.isSolid() || !Old.isSolid() || Old.End < New.First ||
        New.End < Old.First)
      return false;
    New = {std::min(New.First, Old.First), std::max(New.End, Old.End)};
    return true;
  });
  All.insert(llvm::partition_point(
                 All, [&](const Stripe &Old) { return Old.First < New.First; }),
             New);
}

void Stripes::add(const Stripes &Other, int64_t Shift) {
  for (const Stripe &Each : Other.All)
    add({Each.First + Shift, Each.End == Far ? Far : Each.End + Shift,
         Each.Stride, Each.Width});
}

bool Stripes::meets(int64_t Offset, int64_t Size) const {
  return llvm::any_of(
      All, [&](const Stripe &Each) { return Each.meets(Offset, Size); });
}

bool Stripes::covers(int64_t End) const {
  return llvm::any_of(All, [&](const Stripe &Each) {
    return Each.isSolid() && Each.First <= 0 && Each.End >= End;
  });
}

uint64_t Stripes::identity() const {
  uint64_t Hash = 0;
  for (const Stripe &Each : All)
    for (const int64_t Number : {Each.First, Each.End, Each.Stride, Each.Width})
      Hash = mix(Hash, Number);
  return Hash;
}

} // namespace cudalint::device
