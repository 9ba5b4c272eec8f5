//===- StreamRace.cpp - cuda-stream-race ----------------------------------===//
//
// Two streams touch the same bytes, and nothing orders them.
//
//===----------------------------------------------------------------------===//

#include "checks/Blame.h"
#include "fixes/Waits.h"

namespace cudalint::checks {

using models::StreamRace;

static std::string actorOf(const ir::Module &M, const StreamRace::Side &Own) {
  if (Own.By)
    return Own.By->Api->Name.str();
  const Id<ir::Function> Kernel = M[Own.Where.At->Site].Callee;
  return Kernel ? quote(M[Kernel].Name) : "the kernel";
}

static std::string streamOf(const Context &C, const StreamRace::Side &Own) {
  return Own.Stream ? C.quoted(Own.Stream) : "the default stream";
}

static std::string verbOf(const StreamRace::Side &Own) {
  if (Own.By && Own.By->row().Does == api::Effect::Free)
    return "frees";
  if (Own.By && Own.By->Allocated)
    return "allocates";
  return Own.Writes ? "writes" : "reads";
}

static void report(Context &C, const StreamRace &Race) {
  const ir::Module &M = C.M;
  const auto &[Earlier, Later, Target] = Race;
  const std::string Own = streamOf(C, Later);
  const std::string Other =
      streamOf(C, Earlier) == Own ? "another stream" : streamOf(C, Earlier);
  const Id<ir::Variable> Name = C.A[Target].Name;
  const std::string Buffer = Later.Buffer ? C.quoted(Later.Buffer)
                             : Name       ? quote(M[Name].Name)
                                          : "a buffer";
  const std::string Advice =
      !Later.Stream     ? "give it " + Other + " too, or wait for an event"
      : !Earlier.Stream ? "give both the same stream, or wait for an event"
      : Other == "another stream"
          ? "give each stream its own buffer, or wait for an event"
          : "make " + Own + " wait for an event recorded in " + Other;
  C.report(M[Later.Where.At->Written].Where,
           actorOf(M, Later) + " " + verbOf(Later) + " " + Buffer + " in " +
               Own + " while " + actorOf(M, Earlier) + " " + verbOf(Earlier) +
               " it in " + Other +
               "; nothing orders the two, so the result depends on timing; " +
               Advice)
      .noteCalls(Later.Where)
      .note(M[Earlier.Where.At->Written].Where,
            actorOf(M, Earlier) + " " + verbOf(Earlier) +
                " it here, and may not have finished",
            fixes::waitForEvent(M, Race))
      .noteCalls(Earlier.Where, Later.Where);
}

void checkStreamRace(Context &C) {
  // In a loop, the same two operations meet again the other way round.
  llvm::DenseSet<std::pair<const ir::Instruction *, const ir::Instruction *>>
      Reported;
  for (const StreamRace &Each : C.A.Seen.StreamRaces) {
    const Site First = Each.Earlier.Where, Second = Each.Later.Where;
    if (!First.At->Written || !Second.At->Written || isInBrokenCode(Second) ||
        isInBrokenCode(First) || Reported.contains({Second.At, First.At}))
      continue;
    Reported.insert({First.At, Second.At});
    report(C, Each);
  }
}

} // namespace cudalint::checks
