//===- Waits.cpp - Makes the host wait for the device ---------------------===//

#include "fixes/Waits.h"
#include "fixes/Spelling.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::fixes {

using models::PendingWork;

static constexpr llvm::StringLiteral Synchronize = "cudaDeviceSynchronize();";

/// The innermost call on the way to \p Where that stands in a statement of a
/// host function, and with \p NeedsAfter, in one that control leaves normally.
static Site enclosingStatement(const ir::Module &M, Site Where,
                               bool NeedsAfter) {
  for (; Where; Where = Where.In->Caller)
    if (Where.At->Within &&
        Where.In->Function->RunsOn == ir::Function::Side::Host &&
        (!NeedsAfter || M[Where.At->Within].After))
      break;
  return Where;
}

/// Whether \p Later happens before the statement of \p Earlier has ended.
static bool isInside(const ir::Module &M, Site Later, Site Earlier) {
  for (; Later; Later = Later.In->Caller)
    if (Later.In == Earlier.In && Later.At->Within)
      return M[Earlier.At->Within].Where.contains(M[Later.At->Within].Where);
  return false;
}

static void synchronizeRightBefore(const ir::Module &M, const Access &Event,
                                   FixBuilder &Edits,
                                   llvm::StringRef Code = Synchronize) {
  const Site Own = enclosingStatement(M, Event.Where, /*NeedsAfter=*/false);
  // A wait before the statement is no use if that also starts the work.
  const auto StartsThere = [&](const PendingWork &Each) {
    const Site Start =
        enclosingStatement(M, Each.Enqueued->Where, /*NeedsAfter=*/false);
    return Start.In == Own.In && Start.At->Within == Own.At->Within;
  };
  if (Own && llvm::none_of(Event.Pending, StartsThere))
    Edits.insertBefore(M[Own.At->Within], Code.str());
  else
    Edits.spoil();
}

void synchronizeAfter(const Analysis &A, const Work &Running,
                      const Access &Event, FixBuilder &Edits) {
  const ir::Module &M = A.M;
  const Site Place = enclosingStatement(M, Running.Where, /*NeedsAfter=*/true);
  const bool IsDriver =
      Running.By && Running.By->row().has(api::Trait::IntegerAddresses);
  std::string Code = IsDriver ? "cuCtxSynchronize();" : Synchronize.str();
  if (!Place || isInside(M, Event.Where, Place))
    return synchronizeRightBefore(M, Event, Edits, Code);
  // Waiting for just its stream leaves the other streams running.
  if (Place.At == Running.Where.At && Running.StreamWritten &&
      !Running.Stream.isNull() && M[Running.StreamWritten].Named &&
      M[Running.StreamWritten].IsEditable &&
      M[M[Running.StreamWritten].Named].Where.Begin <
          M[Place.At->Within].Where.Begin)
    Code = (IsDriver ? "cuStreamSynchronize(" : "cudaStreamSynchronize(") +
           M[Running.StreamWritten].Text + ");";
  Edits.insertAfter(M[Place.At->Within], Code);
}

void synchronizeBefore(const Analysis &A, const Access &Event,
                       FixBuilder &Edits) {
  const ir::Module &M = A.M;
  const Object &Target = A[Event.Pointer.Target];
  // Memory that was allocated out of sight may have any work in flight.
  bool NeedsOwnCall = Target.Address != nullptr;
  llvm::SmallVector<std::pair<Site, bool>> Statements;
  for (const PendingWork &Each : Event.Pending) {
    const Work &W = *Each.Enqueued;
    if (!W.RunsCode && Target.Members.empty() &&
        llvm::none_of(W.Uses, [&](const Work::Use &U) {
          return U.Target == Event.Pointer.Target ||
                 !A[U.Target].Members.empty();
        }))
      continue;
    const Site Place = enclosingStatement(M, W.Where, /*NeedsAfter=*/true);
    NeedsOwnCall |= !Place || isInside(M, Event.Where, Place);
    Statements.emplace_back(Place, Each.IsCertain);
  }
  if (NeedsOwnCall)
    return synchronizeRightBefore(M, Event, Edits);
  // Work that is certain to be the last makes the calls before it needless.
  const auto Last = llvm::find_if(llvm::reverse(Statements),
                                  [](const auto &S) { return S.second; });
  const size_t First =
      Last == Statements.rend() ? 0 : Statements.rend() - Last - 1;
  for (const auto &Each : llvm::drop_begin(Statements, First))
    Edits.insertAfter(M[Each.first.At->Within], Synchronize);
}

/// Whether the text means the same stream later in its block.
static bool isSteadyName(const ir::Module &M, Id<ir::Syntax> Stream) {
  return !Stream || (M[Stream].Named && M[Stream].IsEditable &&
                     (M[Stream].Is == ir::Syntax::Shape::Name ||
                      isSteadyName(M, M[Stream].Operands[0])));
}

Fix waitForEvent(const ir::Module &M, const models::StreamRace &Race) {
  const auto &[Earlier, Later, Target] = Race;
  const auto Spell = [&](Id<ir::Syntax> Stream) {
    return Stream ? M[Stream].Text : "0";
  };
  if (!staysInScope(M, Earlier.Where, Later.Where) || !Later.Where.At->Within ||
      !isSteadyName(M, Earlier.Stream) || !isSteadyName(M, Later.Stream) ||
      Spell(Earlier.Stream) == Spell(Later.Stream) ||
      (Later.By && Later.By->row().has(api::Trait::IntegerAddresses)))
    return {};
  // The line keeps the name apart from those of other such fixes.
  const std::string Event =
      "done" + std::to_string(M[Later.Where.At->Written].Where.Line);
  FixBuilder Edits(M);
  Edits.insertBefore(
      M[Later.Where.At->Within],
      {"cudaEvent_t " + Event + ";",
       "cudaEventCreateWithFlags(&" + Event + ", cudaEventDisableTiming);",
       "cudaEventRecord(" + Event + ", " + Spell(Earlier.Stream) + ");",
       "cudaStreamWaitEvent(" + Spell(Later.Stream) + ", " + Event + ", 0);",
       "cudaEventDestroy(" + Event + ");"});
  return Edits.take();
}

} // namespace cudalint::fixes
