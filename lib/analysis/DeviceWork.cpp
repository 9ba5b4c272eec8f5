//===- DeviceWork.cpp - The work that is in flight ------------------------===//

#include "analysis/DeviceWork.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::analysis {

bool isSameStream(const Value &A, const Value &B) {
  if (A.isPointer() && B.isPointer())
    return A.Target == B.Target;
  return A.constant() && A.constant() == B.constant();
}

void enqueue(State &S, const Work &New, bool IsCertain) {
  // A loop enqueues the same work again and again.
  llvm::erase_if(S.Pending, [&](const PendingWork &Old) {
    return Old.Enqueued->Where.At == New.Where.At &&
           llvm::equal(Old.Enqueued->Uses, New.Uses,
                       [](const Work::Use &A, const Work::Use &B) {
                         return A.Target == B.Target;
                       });
  });
  constexpr size_t MaxPending = 64;
  if (S.Pending.size() >= MaxPending)
    S.Pending.erase(S.Pending.begin());
  S.Pending.push_back({&New, IsCertain});
}

void waitForDevice(State &S) { S.Pending.clear(); }

void waitForStream(State &S, const Value &Stream) {
  llvm::erase_if(S.Pending, [&](const PendingWork &Each) {
    return isSameStream(Each.Enqueued->Stream, Stream);
  });
  waitPerhaps(S);
}

void waitPerhaps(State &S) {
  for (PendingWork &Each : S.Pending)
    Each.IsCertain = false;
}

} // namespace cudalint::analysis
