//===- Shutdown.cpp - The destructors of static objects -------------------===//

#include "models/Shutdown.h"
#include "engine/ControlFlow.h"

#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::models {

using api::Effect;
using api::Role;

namespace {
struct Startup {
  /// The static objects with destructors that are older than the runtime.
  llvm::SmallVector<Id<ir::Variable>, 2> Early;
  bool MayHaveStarted = false;
};
} // namespace

void Shutdown::after(const ir::Instruction &I, State &S, Value &) {
  const Startup &Known = S.Modelled.get<Startup>();
  if (Known.MayHaveStarted || I.Op != ir::Opcode::Address)
    return;
  const ir::Variable &V = M[I.Subject];
  if (V.Is == ir::Variable::Kind::Global && V.isOrdinary() && V.OfType &&
      M[V.OfType].Destructor && !llvm::is_contained(Known.Early, I.Subject))
    S.Modelled.edit<Startup>().Early.push_back(I.Subject);
}

void Shutdown::startRuntime(State &S) const {
  if (S.Modelled.get<Startup>().MayHaveStarted)
    return;
  Startup &Own = S.Modelled.edit<Startup>();
  Own.MayHaveStarted = true;
  // An object whose constructor starts the runtime is destroyed before it.
  for (const Frame *F = E.Current; F; F = F->Caller.In) {
    if (!F->Caller && F->Function->Name != "main")
      Own.Early.clear();
    if (llvm::StringRef(F->Function->Name).ends_with("(constructor)"))
      if (const Value Self = Store.loadPointer(
              S, Store.addressOf(F->Function->Parameters.front()));
          Self.isPointer())
        llvm::erase(Own.Early, Objects[Self.Target].Name);
  }
}

void Shutdown::onCall(const Call &Event, Paths &P) {
  const bool IsEmptyContainer =
      Event.row().Does == Effect::Resize && !Event.find(Role::Count);
  if (Event.Api->Name.starts_with("cu") ||
      (Event.row().In == api::Space::Device && !IsEmptyContainer))
    for (State &S : P)
      startRuntime(S);
}

void Shutdown::onUnseenCode(const ir::Instruction &I, State &S,
                            bool RunsOurCode) {
  const ir::CallSite &Site = M[I.Site];
  if (RunsOurCode || !M[Site.Callee].IsLibrary ||
      llvm::StringRef(M[Site.Callee].Name).starts_with("cu") ||
      (llvm::StringRef(M[Site.Callee].Name).starts_with("thrust::") &&
       Site.Arguments.size() > 1))
    startRuntime(S);
}

void Shutdown::onLaunch(const Launch &, Paths &P) {
  for (State &S : P)
    startRuntime(S);
}

bool Shutdown::isLive(const State &S, const Value &Pointer) const {
  return Places.isCudaMemory(Pointer) &&
         (Objects[Pointer.Target].Is == Object::Kind::Allocation ||
          (Places[Pointer.Target].Of == api::Family::Container &&
           Places[Pointer.Target].Origin && !Pointer.MayBeNull)) &&
         !Buffers.snapshot(S, Pointer).Freed;
}

bool Shutdown::execute(const ir::Instruction &I, Paths &P) {
  constexpr int64_t CudartUnloading = 4;
  const api::BoundFunction *Api =
      Running && I.Op == ir::Opcode::Call ? W.Library.find(I.Site) : nullptr;
  if (!Api || !Api->Row->has(api::Trait::Cuda))
    return false;
  const Value Pointer =
      Api->Row->Does == Effect::Free ? E.operand(P.front(), I, 0) : Value();
  const bool IsFree = isLive(P.front(), Pointer);
  if (IsFree && !Running->Where)
    Running = {Running->Owner, Pointer.Target, E.site(I)};
  for (State &S : P)
    S.Registers.push_back(
        Value::integer(Make.literal(IsFree ? CudartUnloading : 0)));
  return true;
}

void Shutdown::destroy(Id<ir::Variable> Owner, const State &S) {
  const Value Self = Store.addressOf(Owner);
  const Contents *C = Store.find(S, Self.Target);
  if (!C)
    return;
  // Thrust throws where it cannot free.
  for (const engine::Cell &Each : C->Cells)
    if (isLive(S, Each.Held) &&
        Places[Each.Held.Target].Of == api::Family::Container)
      if (const Operand *Count =
              Places[Each.Held.Target].Origin->find(Role::Count);
          Count && !Count->isNull() &&
          (M[M[M[Owner].OfType].Destructor].IsLibrary ||
           !M[M[M[Owner].OfType].Destructor].IsEntry))
        return W.Seen.LateFrees.push_back({Owner, Each.Held.Target, {}});

  const ir::Function &Destructor = M[M[M[Owner].OfType].Destructor];
  if (!Destructor.hasBody())
    return;
  Paths P = {S};
  const Value This = Store.addressOf(Destructor.Parameters.front());
  Store.create(P.front(), This.Target, Contents::Fill::Unknown);
  Store.store(P.front(), This, Memory::PointerSize, Self);
  const llvm::SaveAndRestore<const Frame *> Inner(
      E.Current, &E.Frames.emplace_back(Frame{&Destructor, {}, 1}));
  const llvm::SaveAndRestore Late(Running, std::optional(LateFree{Owner}));
  if (E.Steps.runApart(E.Limits.InnerCallSteps,
                       [&] { return runBody(E, P); }) &&
      P.empty() && Running->Where)
    W.Seen.LateFrees.push_back(*Running);
  E.Thrown.clear();
}

void Shutdown::onReturn(State &S) {
  if (!E.Current->Caller && E.Current->Function->Name == "main" && !S.Failure)
    for (const Id<ir::Variable> Each : S.Modelled.get<Startup>().Early)
      destroy(Each, S);
}

void Shutdown::joinPaths(Facts &Into, const Facts &From) {
  if (Into.shares<Startup>(From))
    return;
  Startup &Own = Into.edit<Startup>();
  const Startup &Other = From.get<Startup>();
  Own.MayHaveStarted |= Other.MayHaveStarted;
  llvm::erase_if(Own.Early, [&](Id<ir::Variable> Each) {
    return !llvm::is_contained(Other.Early, Each);
  });
}

} // namespace cudalint::models
