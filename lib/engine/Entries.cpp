//===- Entries.cpp - Runs a whole module ----------------------------------===//

#include "engine/Entries.h"
#include "engine/ControlFlow.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/TimeProfiler.h"

namespace cudalint::engine {

using Slots = llvm::DenseSet<Id<ir::Variable>>;

static Slots slotsNamedIn(const ir::Function &F) {
  Slots Named;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (I.Subject)
        Named.insert(I.Subject);
  return Named;
}

static std::vector<Id<ir::Variable>> initializedGlobals(const ir::Module &M) {
  std::vector<Id<ir::Variable>> Globals;
  for (const Id<ir::Variable> V : ir::skim(idsOf(M.Variables)))
    if (M[V].Initializer && M[V].mayBeOrdinary())
      Globals.push_back(V);
  return Globals;
}

/// The entry points that share their source with \p Limit earlier ones.
static llvm::DenseSet<const ir::Function *>
surplusInstantiations(const ir::Module &M, unsigned Limit) {
  llvm::DenseMap<std::pair<Id<ir::File>, unsigned>, unsigned> Counts;
  llvm::DenseSet<const ir::Function *> Surplus;
  for (const ir::Function &F : M.Functions)
    if (F.IsEntry && F.Where && ++Counts[{F.Where.In, F.Where.Begin}] > Limit)
      Surplus.insert(&F);
  return Surplus;
}

namespace {

class EntryRunner {
public:
  explicit EntryRunner(Machine &E)
      : E(E), M(E.M),
        Repeats(surplusInstantiations(M, E.Limits.FullInstantiations)) {}

  Coverage run();

private:
  void initializeGlobals();
  void runInitializer(const ir::Function &F, State &S);
  void bindUnknownParameters(const ir::Function &F, State &S);
  Effort effortFor(const ir::Function &F) const;
  bool runOutermost(const ir::Function &F, Paths &P, Effort Granted);
  bool runEntry(const ir::Function &F, Effort Granted);
  void runBacklog();
  Slots setInvariants();

  Machine &E;
  const ir::Module &M;
  const llvm::DenseSet<const ir::Function *> Repeats;
  ir::SkimScope Pages{ir::SkimScope::Packs::AllButCode};
  /// Any function finds the fixed globals as they start. Only main finds the
  /// others so.
  State Anywhere, AtStart;
  llvm::SetVector<const ir::Function *, std::vector<const ir::Function *>>
      Abandoned;
};

} // namespace

Effort EntryRunner::effortFor(const ir::Function &F) const {
  if (Repeats.contains(&F))
    return Effort::Shallow;
  return E.Graph.hasCallers(F) ? Effort::Inner : Effort::Full;
}

bool EntryRunner::runOutermost(const ir::Function &F, Paths &P,
                               Effort Granted) {
  E.Current = &E.Frames.emplace_back(Frame{&F, {}});
  E.Steps.startEntry(Granted);
  return runBody(E, P);
}

void EntryRunner::runInitializer(const ir::Function &F, State &S) {
  Paths P = {S};
  const bool IsFinished = runOutermost(F, P, Effort::Full);
  llvm::erase_if(P, [](const State &Each) { return bool(Each.Failure); });
  if (!IsFinished || P.empty())
    return;
  S = std::move(P.front());
  for (const State &Other : llvm::drop_begin(P))
    E.Store.join(S, Other);
}

void EntryRunner::initializeGlobals() {
  const llvm::TimeTraceScope Trace("InitializeGlobals");
  std::vector<const ir::Function *> Changing;
  for (const Id<ir::Variable> Global : initializedGlobals(M)) {
    const ir::Function &Initializer = M[M[Global].Initializer];
    if (E.Written.isFixed(Global)) {
      runInitializer(Initializer, Anywhere);
      E.Store.shareFixedGlobals(Anywhere);
    } else {
      Changing.push_back(&Initializer);
    }
  }
  AtStart = Anywhere;
  for (const ir::Function *Initializer : Changing)
    runInitializer(*Initializer, AtStart);
  for (const ir::Function &F : M.Functions)
    if (F.RunsAtStart && F.hasBody())
      runInitializer(F, AtStart);
  runBacklog();
  E.Make.keepAll();
}

void EntryRunner::bindUnknownParameters(const ir::Function &F, State &S) {
  E.Store.tick();
  for (const auto &[Position, Parameter] : llvm::enumerate(F.Parameters)) {
    // By default a program is run without arguments.
    const bool CountsArguments = F.Name == "main" && Position == 0;
    Value Given =
        CountsArguments
            ? E.Store.given(M[Parameter].OfType, symbolic::Origin::Input,
                            Position, /*Default=*/1)
            : E.Store.given(M[Parameter].OfType, symbolic::Origin::Parameter,
                            Position);
    if (Given.isInteger())
      Given.Number = E.Make.named(Given.Number, Parameter, {},
                                  formatOf(M, M[Parameter].OfType));
    E.Models.tell(&Model::onParameter, F, Position, Given);
    E.Store.store(S, E.Store.addressOf(Parameter),
                  M.sizeOf(M[Parameter].OfType), Given);
  }
}

void EntryRunner::runBacklog() {
  for (; !E.Backlog.empty(); E.Backlog.pop_front()) {
    Postponed &Next = E.Backlog.front();
    const llvm::TimeTraceScope Trace("RunPostponed", Next.Callee->Name);
    E.Current = &E.Frames.emplace_back(Frame{Next.Callee, Next.Caller});
    E.Steps.startEntry(Effort::Inner);
    if (!runBody(E, Next.Start))
      Abandoned.insert(Next.Callee);
    E.Thrown.clear();
  }
}

bool EntryRunner::runEntry(const ir::Function &F, Effort Granted) {
  const llvm::TimeTraceScope Trace("RunEntry", F.Name);
  E.Store.startEntry();
  Paths P = {F.Name == "main" ? AtStart : Anywhere};
  bindUnknownParameters(F, P.front());
  const bool IsFinished = runOutermost(F, P, Granted);
  runBacklog();
  E.Models.tell(&Model::onEntryEnd);
  E.Make.sweep();
  Pages.advance();
  return IsFinished;
}

/// Returns the members and globals that got one.
Slots EntryRunner::setInvariants() {
  Slots Settled;
  for (const auto &[Slot, Targets] : E.Written.onlyTargets()) {
    if (!E.Models.any(&Model::wantsInvariant, Slot, Targets))
      continue;
    E.Store.setInvariant(Slot, Targets);
    Settled.insert(Slot);
  }
  return Settled;
}

Coverage EntryRunner::run() {
  unsigned Entries = 0;
  initializeGlobals();
  std::vector<std::pair<const ir::Function *, Slots>> Readers;
  for (const ir::Function &F : M.Functions) {
    if (!F.IsEntry || !F.hasBody() || !E.Models.all(&Model::wantsEntry, F))
      continue;
    const bool IsPlain = !E.Graph.isRelevant(F);
    Entries += !IsPlain;
    if (runEntry(F, IsPlain ? Effort::Plain : effortFor(F)))
      Readers.emplace_back(&F, E.Store.unknownSlots());
    else if (IsPlain)
      Readers.emplace_back(&F, slotsNamedIn(F));
    else
      Abandoned.insert(&F);
  }

  // Now that every writer has been seen, the functions that read a pointer with
  // an invariant run again.
  const Slots Settled = setInvariants();
  const auto IsSettled = [&](Id<ir::Variable> Slot) {
    return Settled.contains(Slot);
  };
  for (const auto &[F, Read] : Readers)
    if (llvm::any_of(Read, IsSettled) && !runEntry(*F, effortFor(*F)))
      Abandoned.insert(F);
  return {Entries, Abandoned.takeVector()};
}

Coverage runEntries(Machine &E) { return EntryRunner(E).run(); }

} // namespace cudalint::engine
