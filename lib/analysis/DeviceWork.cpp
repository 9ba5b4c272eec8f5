//===- DeviceWork.cpp - The work that is in flight ------------------------===//

#include "analysis/DeviceWork.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::analysis {

static bool isSameStream(const Value &A, const Value &B,
                         const Table<Object> &Objects) {
  if (A.isPointer() && B.isPointer())
    return A.Target == B.Target &&
           Objects[A.Target].Is != Object::Kind::Summary;
  return A.constant() && A.constant() == B.constant();
}

bool isRepeatOf(const Work &A, const Work &B) {
  return A.Where.At == B.Where.At && A.Stream.Target == B.Stream.Target &&
         A.Marks == B.Marks &&
         llvm::equal(A.Uses, B.Uses,
                     [](const Work::Use &X, const Work::Use &Y) {
                       return X.Target == Y.Target;
                     });
}

void enqueue(State &S, const Work &New, bool IsCertain) {
  llvm::erase_if(S.Pending, [&](const PendingWork &Old) {
    return isRepeatOf(*Old.Enqueued, New);
  });
  if (S.Pending.size() >= MaxPendingWork)
    S.Pending.erase(S.Pending.begin());
  S.Pending.push_back({&New, IsCertain && !S.MayBeCapturing});
}

void waitForDevice(State &S) { S.Pending.clear(); }

void waitPerhaps(State &S) {
  for (PendingWork &Each : S.Pending)
    Each.IsCertain = false;
}

void linkStreams(State &S) {
  for (PendingWork &Each : S.Pending)
    Each.IsLinked = true;
}

/// Waits for what \p Stream holds among the first \p Count items.
static void waitForPrefix(State &S, const Value &Stream, size_t Count,
                          const Table<Object> &Objects) {
  const auto IsCreated = [&](const Value &V) {
    return V.isPointer() && !V.MayBeNull &&
           Objects[V.Target].Is == Object::Kind::Allocation;
  };
  const auto IsKnown = [&](const Value &V) {
    return IsCreated(V) || V.isNull();
  };
  const auto IsNonBlocking = [&](const Value &V) {
    return IsCreated(V) && Objects[V.Target].IsNonBlocking;
  };
  // Blocking streams are ordered through any work in the default stream.
  bool IsOrdered = !IsCreated(Stream);
  for (size_t Index = Count; Index-- != 0;) {
    PendingWork &Each = S.Pending[Index];
    const Value &Own = Each.Enqueued->Stream;
    IsOrdered |= !IsCreated(Own);
    if (isSameStream(Own, Stream, Objects))
      S.Pending.erase(S.Pending.begin() + Index);
    else if (Each.IsLinked || !IsKnown(Own) || !IsKnown(Stream) ||
             (IsOrdered && !IsNonBlocking(Own) && !IsNonBlocking(Stream)))
      Each.IsCertain = false;
  }
}

void waitForStream(State &S, const Value &Stream,
                   const Table<Object> &Objects) {
  waitForPrefix(S, Stream, S.Pending.size(), Objects);
}

void waitForEvent(State &S, const Value &Event, const Table<Object> &Objects) {
  const auto Record =
      llvm::find_if(llvm::reverse(S.Pending), [&](const PendingWork &Each) {
        return Event.isPointer() && Each.Enqueued->Marks == Event.Target;
      });
  if (Record == S.Pending.rend() || !Record->IsCertain)
    waitPerhaps(S);
  else
    waitForPrefix(S, Record->Enqueued->Stream, S.Pending.rend() - Record,
                  Objects);
}

} // namespace cudalint::analysis
