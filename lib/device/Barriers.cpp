//===- Barriers.cpp - Barriers that only some threads reach ---------------===//

#include "device/Faults.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::device {

/// The first barrier at which both threads arrive somewhere, but not at the
/// same.
static std::optional<size_t> firstMismatch(const Trace &A, const Trace &B) {
  for (const auto &[Position, Own, Other] :
       llvm::zip(llvm::seq(A.Barriers.size()), A.Barriers, B.Barriers))
    if (Own.At != Other.At)
      return Position;
  return std::nullopt;
}

static const Trace &withMostBarriers(llvm::ArrayRef<Trace> Block) {
  return *llvm::max_element(Block, [](const Trace &A, const Trace &B) {
    return A.Barriers.size() < B.Barriers.size();
  });
}

size_t commonEpochs(llvm::ArrayRef<Trace> Block) {
  const Trace &Longest = withMostBarriers(Block);
  size_t Count = Longest.Barriers.size() + 1;
  for (const Trace &Each : Block) {
    if (const std::optional<size_t> Mismatch = firstMismatch(Longest, Each))
      Count = std::min(Count, *Mismatch);
    // A thread that lacks a barrier which may not be one has no epoch to
    // compare.
    else if (Each.Barriers.size() < Longest.Barriers.size() &&
             !Longest.Barriers[Each.Barriers.size()].At)
      Count = std::min(Count, Each.Barriers.size());
  }
  return Count;
}

static bool usesSharedFrom(const Setup &Launch, const Trace &Thread,
                           size_t First) {
  return llvm::any_of(
      llvm::drop_begin(Thread.Touches, First),
      [&](const Touch &Each) { return isShared(Launch, Each); });
}

static std::optional<Divergence>
compare(const Setup &Launch, const Trace &Waits, const Trace &Skips) {
  const size_t Position =
      firstMismatch(Waits, Skips).value_or(Skips.Barriers.size());
  const bool ComesToAnother = Position < Skips.Barriers.size();
  if (Position >= Waits.Barriers.size() || !Waits.Barriers[Position].At ||
      (ComesToAnother ? !Skips.Barriers[Position].At : !Skips.HasEnded))
    return std::nullopt;
  // Both arms may have as many barriers, which then serve as the same.
  if (Waits.Barriers.size() == Skips.Barriers.size())
    return std::nullopt;
  for (const auto &[Own, Other] : llvm::zip(Waits.Forks, Skips.Forks)) {
    if (Own.At == Other.At && Own.Holds == Other.Holds)
      continue;
    if (Own.At != Other.At || Own.Sure != Certainty::Certain ||
        Other.Sure != Certainty::Certain || Other.Barriers > Position)
      break;
    const bool GoesOn =
        Other.Barriers < Skips.Barriers.size() ||
        usesSharedFrom(Launch, Skips, Other.Touches) ||
        (Other.LeavesLoop && Other.Touches < Skips.Touches.size());
    if (!GoesOn)
      break;
    return Divergence{Waits.Barriers[Position], Own.At->Written, Waits.Of,
                      Skips.Of};
  }
  return std::nullopt;
}

static std::optional<Divergence> compareData(const Setup &Launch,
                                             const Trace &A, const Trace &B) {
  for (const auto &[Own, Other] : llvm::zip(A.DataForks, B.DataForks))
    if (Own.At == Other.At && Own.Condition != Other.Condition &&
        (Other.GoesOn || Other.Barriers < B.Barriers.size() ||
         usesSharedFrom(Launch, B, Other.Touches)))
      return Divergence{Own.Reached, Own.At->Written, A.Of, B.Of,
                        /*IsByData=*/true};
  return std::nullopt;
}

std::vector<Divergence> findDivergences(const Setup &Launch,
                                        llvm::ArrayRef<Trace> Block) {
  const Trace &Longest = withMostBarriers(Block);
  for (const Trace &Each : Block) {
    if (Each.HasOwnOrder)
      break;
    if (const std::optional<Divergence> Found = compare(Launch, Longest, Each))
      return {*Found};
    if (const std::optional<Divergence> Found =
            compareData(Launch, Longest, Each))
      return {*Found};
  }
  return {};
}

} // namespace cudalint::device
