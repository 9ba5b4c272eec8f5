//===- Calls.cpp - Calls of the user's functions --------------------------===//

#include "engine/Calls.h"
#include "engine/ControlFlow.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::engine {

static void bindParameters(Machine &E, const ir::Function &F,
                           const ir::Instruction &I,
                           llvm::ArrayRef<Value> Arguments, State &S) {
  const ir::Module &M = E.M;
  const ir::CallSite &Site = M[I.Site];
  const auto Bind = [&](Id<ir::Variable> Parameter, const Value &Given) {
    const Value Address = E.Store.addressOf(Parameter);
    E.Store.create(S, Address.Target, Contents::Fill::Unknown);
    E.Store.store(S, Address, M.sizeOf(M[Parameter].OfType), Given);
  };
  for (const auto &[Position, Parameter] : llvm::enumerate(F.Parameters))
    Bind(Parameter,
         Position < Arguments.size() ? Arguments[Position] : Value());
  if (F.Result)
    Bind(F.Result, Site.HasResultSlot ? E.operand(S, I, Site.Arguments.size())
                                      : Value::uninitialized());
}

static llvm::SmallVector<Value>
writtenArguments(Machine &E, const ir::Function &F, const ir::Instruction &I,
                 unsigned First, const State &S) {
  llvm::SmallVector<Value> Arguments;
  for (const auto &[Parameter, Passed] : llvm::zip(
           F.Parameters, llvm::drop_begin(E.M[I.Site].Arguments, First))) {
    Value &Given =
        Arguments.emplace_back(E.operand(S, I, First + Arguments.size()));
    if (Given.isInteger() &&
        E.M.is(E.M[Parameter].OfType, ir::Type::Kind::Integer))
      Given.Number = E.Make.named(Given.Number, Parameter, Passed.Written,
                                  formatOf(E.M, E.M[Parameter].OfType));
  }
  return Arguments;
}

static unsigned activeRunsOf(const Machine &E, const ir::Function &F) {
  unsigned Count = 0;
  for (const Frame *Active = E.Current; Active;
       Active = Active->Depth != 0 ? Active->Caller.In : nullptr)
    Count += Active->Function == &F;
  return Count;
}

/// The objects of the variables of a run of \p F.
static llvm::SmallVector<Id<Object>> objectsOf(Machine &E,
                                               const ir::Function &F) {
  llvm::SmallVector<Id<Object>> Own;
  for (const Id<ir::Variable> Each : llvm::concat<const Id<ir::Variable>>(
           F.Parameters, E.nestOf(F).body().Locals,
           llvm::ArrayRef(&F.Result, F.Result ? 1 : 0)))
    Own.push_back(E.Store.addressOf(Each).Target);
  return Own;
}

/// Whether the inner run of a recursion could reach the outer one's variables,
/// which are the same objects as its own.
static bool sharesVariables(llvm::ArrayRef<Id<Object>> Own, const State &S,
                            const Machine &E, const ir::Instruction &I) {
  const auto IsOwn = [&](const Value &V) {
    return V.isPointer() && llvm::is_contained(Own, V.Target);
  };
  return llvm::any_of(
             I.Operands,
             [&](ir::Register Each) { return IsOwn(E.result(S, Each)); }) ||
         llvm::any_of(S.Objects, [&](const auto &Entry) {
           return llvm::any_of(Entry.second->Cells, [&](const Cell &Each) {
             return IsOwn(Each.Held);
           });
         });
}

static void postpone(Machine &E, const ir::Function &F,
                     const ir::Instruction &I, const Paths &P,
                     ArgumentsOf Arguments) {
  if (P.front().Failure || !E.Models.any(&Model::mustFollow, I, P.front()) ||
      !E.EverPostponed.insert(&I).second)
    return;
  for (State &S : E.Backlog.emplace_back(Postponed{&F, E.site(I), P}).Start) {
    bindParameters(E, F, I, Arguments(S), S);
    // It returns to no caller, and a long chain would pile their data up.
    S.Registers.clear();
    E.Store.eraseUnreachableLocals(S, objectsOf(E, F));
  }
}

Visit enterWith(Machine &E, const ir::Function &F, const ir::Instruction &I,
                Paths &P, ArgumentsOf Arguments) {
  Visit Result;
  if (!F.hasBody() || !E.Models.all(&Model::mayEnter, F))
    return Result;
  const bool IsCaredAbout = E.Models.any(&Model::caresAbout, I, P.front());
  llvm::SmallVector<Id<Object>> SetAside;
  if (const unsigned Active = activeRunsOf(E, F)) {
    SetAside = objectsOf(E, F);
    if (Active >= E.Limits.Recursion || !IsCaredAbout || P.size() != 1 ||
        sharesVariables(SetAside, P.front(), E, I))
      return Result;
  }
  const auto Run = [&] {
    Paths Inside = P;
    for (State &S : Inside)
      bindParameters(E, F, I, Arguments(S), S);
    Result.Callee =
        &E.Frames.emplace_back(Frame{&F, E.site(I), E.Current->Depth + 1});
    const llvm::SaveAndRestore Caller(E.Current, Result.Callee);
    if (!runBody(E, Inside))
      return false;
    if (!SetAside.empty())
      E.Thrown.clear();
    for (State &S : Inside)
      for (const Id<Object> Each : SetAside)
        if (const auto Outer = P.front().Objects.lookup(Each);
            Outer && E.Objects[Each].Name != F.Result)
          S.Objects[Each] = Outer;
    P = std::move(Inside);
    return true;
  };
  Result.IsFinished =
      E.Current->Depth + 1 < E.Limits.CallDepth &&
      E.Steps.attempt(F, !IsCaredAbout && !E.Graph.isRelevant(F), Run);
  if (!Result.IsFinished)
    postpone(E, F, I, P, Arguments);
  return Result;
}

Visit enter(Machine &E, const ir::Function &F, const ir::Instruction &I,
            Paths &P, unsigned FirstArgument) {
  return enterWith(E, F, I, P, [&](State &S) {
    return writtenArguments(E, F, I, FirstArgument, S);
  });
}

const ir::Function *overriderOf(const ir::Module &M, const Value &Table,
                                Id<ir::Function> Named) {
  if (Table.Is == Value::Kind::VirtualTable)
    for (const auto &[Declared, Runs] : M[Table.Pointee].Overriders)
      if (Declared == Named)
        return &M[Runs];
  return nullptr;
}

static const ir::Function *overriderOf(Machine &E, const ir::Instruction &I,
                                       Paths &P) {
  Value Table = Value::uninitialized();
  for (State &S : P)
    Table = E.Store.join(Table, E.Store.loadPointer(S, E.operand(S, I, 0)));
  if (Table.Is != Value::Kind::VirtualTable ||
      !E.Models.all(&Model::mayDispatch, I, Table))
    return nullptr;
  return overriderOf(E.M, Table, E.M[I.Site].Callee);
}

const ir::Function *calleeOf(Machine &E, const ir::Instruction &I, Paths &P) {
  const ir::CallSite &Site = E.M[I.Site];
  if (Site.IsVirtual)
    return overriderOf(E, I, P);
  if (Site.Callee)
    return &E.M[Site.Callee];
  Value Agreed = Value::uninitialized();
  for (const State &S : P)
    Agreed = E.Store.join(Agreed, E.result(S, I.Operands.back()));
  return Agreed.Callee ? &E.M[Agreed.Callee] : nullptr;
}

Value unknownResult(Machine &E, const ir::Instruction &I, State &S) {
  const ir::CallSite &Site = E.M[I.Site];
  if (Site.HasResultSlot)
    E.Store.store(S, E.operand(S, I, Site.Arguments.size()),
                  E.M.sizeOf(I.OfType), {});
  return E.Store.unknown(I.OfType);
}

void forgetWhatCalleeReaches(Machine &E, const ir::Instruction &I, State &S) {
  const ir::Module &M = E.M;
  const ir::CallSite &Site = M[I.Site];
  const ir::Function *Callee = Site.Callee ? &M[Site.Callee] : nullptr;
  const bool IsLibrary = Callee && Callee->IsLibrary && !Site.IsVirtual;
  const bool IsC = IsLibrary && !llvm::StringRef(Callee->Name).contains("::");
  bool RunsOurCode = !Callee || Site.IsVirtual || Callee->hasBody();
  for (const auto &[Position, Given] : llvm::enumerate(Site.Arguments)) {
    RunsOurCode |=
        E.Store.forgetReachable(S, E.operand(S, I, Position), Given.IsReadOnly);
    const Id<ir::Type> Passed = M.pointee(Given.OfType);
    RunsOurCode |=
        Passed && (M[Passed].IsCallable ||
                   (M[Passed].HoldsUserObjects && !Given.IsReadOnly));
  }
  if (!IsC || RunsOurCode)
    E.Store.forgetEscaped(S);
  if (!IsLibrary || RunsOurCode)
    E.Store.forgetGlobals(S, RunsOurCode);
  E.Models.tell(&Model::onUnseenCode, I, S, RunsOurCode);
}

void raise(Machine &E, const ir::Instruction &I, State S) {
  E.Stops += !S.Failure;
  if (E.Thrown.size() >= E.Limits.FailedPathCount)
    return;
  if (!S.Failure) {
    S.Failure = E.site(I);
    S.TakenAtFailure = S.Taken;
  }
  E.Thrown.push_back(std::move(S));
}

void callUnknown(Machine &E, const ir::Instruction &I, Paths &P) {
  E.Models.tell(&Model::beforeUnknownCall, I, P);
  for (State &S : P) {
    forgetWhatCalleeReaches(E, I, S);
    const Value Result = unknownResult(E, I, S);
    S.Registers.push_back(Result);
  }
  E.Models.tell(&Model::afterUnknownCall, I, P);
  // The standard library throws too rarely to be a witness.
  if (const Id<ir::Function> Callee = E.M[I.Site].Callee;
      I.Handler != 0 && !(Callee && E.M[Callee].IsLibrary))
    raise(E, I, P.front());
}

Value takeResult(Machine &E, const ir::Function &F, const ir::Instruction &I,
                 State &S) {
  Value Result;
  if (F.Result) {
    const Value Slot = E.Store.addressOf(F.Result);
    Result = E.Store.load(S, Slot, E.M[F.Result].OfType);
    S.Objects.erase(Slot.Target);
  }
  // What Clang dropped from a broken callee may have done anything.
  if (F.HasErrors)
    forgetWhatCalleeReaches(E, I, S);
  return F.HasErrors || Result.isUninitialized() ? unknownResult(E, I, S)
                                                 : Result;
}

void call(Machine &E, const ir::Instruction &I, Paths &P) {
  const ir::Function *Callee = calleeOf(E, I, P);
  const bool IsFollowed = Callee && enter(E, *Callee, I, P).IsFinished;
  E.Store.tick();
  if (!IsFollowed)
    return callUnknown(E, I, P);
  for (State &S : P) {
    const Value Result = takeResult(E, *Callee, I, S);
    S.Registers.push_back(Result);
  }
}

} // namespace cudalint::engine
