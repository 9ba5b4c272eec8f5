//===- Routes.cpp - Whether one path alone is a witness -------------------===//

#include "models/Routes.h"
#include "symbolic/Witness.h"

namespace cudalint::models {

namespace {

struct UnseenCalls {
  /// The same for paths that have made the same calls.
  uint64_t Signature = 0;
  bool SinceFailure = false;
  /// The branches that were taken at the last call.
  const symbolic::Path *Last = nullptr;
};

} // namespace

Route routeOf(const State &S, const Paths &P) {
  const UnseenCalls &Own = S.Modelled.get<UnseenCalls>();
  const symbolic::Path *Start = S.Failure ? S.TakenAtFailure : S.Taken;
  for (const State &Other : P) {
    if (Other.Modelled.get<UnseenCalls>().Signature < Own.Signature)
      return {};
    Start = commonStart(Start, Other.Taken);
  }
  const auto Branches = branchesSince(Start, S.Taken);
  if (Own.SinceFailure ||
      (!Branches.empty() && !isEvidentlyFeasible(Start, S.Taken)))
    return {};
  Route Found{S.Failure};
  for (const symbolic::Path *Each : Branches)
    Found.Branches.push_back({Each->Written, Each->Holds});
  return Found;
}

bool mayHaveEnded(const State &S) {
  return S.Taken && S.Modelled.get<UnseenCalls>().Last == S.Taken;
}

void Routes::onUnseenCode(const ir::Instruction &I, State &S, bool) {
  if (const Id<ir::Function> Callee = M[I.Site].Callee;
      Callee && M[Callee].IsLibrary)
    return;
  UnseenCalls &Own = S.Modelled.edit<UnseenCalls>();
  Own.Signature += Store.now();
  if (!M[I.Site].IsResultUsed)
    Own.Last = S.Taken;
  Own.SinceFailure |= bool(S.Failure);
}

void Routes::joinPaths(Facts &Into, const Facts &From) {
  if (const uint64_t Other = From.get<UnseenCalls>().Signature;
      Other > Into.get<UnseenCalls>().Signature)
    Into.edit<UnseenCalls>().Signature = Other;
}

} // namespace cudalint::models
