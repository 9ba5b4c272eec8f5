//===- Calls.cpp - Calls of the user's functions --------------------------===//

#include "engine/Calls.h"
#include "engine/ControlFlow.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::engine {

static void bindParameters(Machine &E, const ir::Function &F,
                           const ir::Instruction &I, unsigned Position,
                           State &S) {
  const ir::Module &M = E.M;
  const ir::CallSite &Site = M[I.Site];
  const auto Bind = [&](Id<ir::Variable> Parameter, const Value &Given) {
    const Value Address = E.Store.addressOf(Parameter);
    E.Store.create(S, Address.Target, Contents::Fill::Unknown);
    E.Store.store(S, Address, M.sizeOf(M[Parameter].OfType), Given);
  };
  for (const Id<ir::Variable> Parameter : F.Parameters) {
    if (Position >= Site.Arguments.size())
      break;
    Value Given = E.operand(S, I, Position);
    if (Given.isInteger() && M.is(M[Parameter].OfType, ir::Type::Kind::Integer))
      Given.Number = E.Make.named(Given.Number, Parameter,
                                  Site.Arguments[Position].Written);
    Bind(Parameter, Given);
    ++Position;
  }
  if (F.Result)
    Bind(F.Result, Site.HasResultSlot ? E.operand(S, I, Site.Arguments.size())
                                      : Value::uninitialized());
}

static bool canEnter(const Machine &E, const ir::Function &F) {
  if (!F.hasBody() || !E.Models.all(&Model::mayEnter, F))
    return false;
  unsigned Depth = 0;
  for (const Frame *Active = E.Current; Active; Active = Active->Caller.In)
    if (Active->Function == &F || ++Depth >= E.Limits.CallDepth)
      return false;
  return true;
}

Visit enter(Machine &E, const ir::Function &F, const ir::Instruction &I,
            Paths &P, unsigned FirstArgument) {
  Visit Result;
  if (!canEnter(E, F))
    return Result;
  const bool IsPlain =
      !E.Graph.isRelevant(F) && !E.Models.any(&Model::caresAbout, I, P.front());
  Result.IsFinished = E.Steps.attempt(F, IsPlain, [&] {
    Paths Inside = P;
    for (State &S : Inside)
      bindParameters(E, F, I, FirstArgument, S);
    Result.Callee = &E.Frames.emplace_back(Frame{&F, E.site(I)});
    const llvm::SaveAndRestore Caller(E.Current, Result.Callee);
    if (!runBody(E, Inside))
      return false;
    P = std::move(Inside);
    return true;
  });
  return Result;
}

static const ir::Function *overriderOf(Machine &E, const ir::Instruction &I,
                                       Paths &P) {
  Value Table = Value::uninitialized();
  for (State &S : P)
    Table = E.Store.join(Table, E.Store.loadPointer(S, E.operand(S, I, 0)));
  if (Table.Is != Value::Kind::VirtualTable ||
      !E.Models.all(&Model::mayDispatch, I, Table))
    return nullptr;
  for (const auto &[Named, Runs] : E.M[Table.Pointee].Overriders)
    if (Named == E.M[I.Site].Callee)
      return &E.M[Runs];
  return nullptr;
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
    RunsOurCode |= Passed && M[Passed].IsCallable;
  }
  if (!IsC || RunsOurCode)
    E.Store.forgetEscaped(S);
  if (!IsLibrary || RunsOurCode)
    E.Store.forgetGlobals(S, RunsOurCode);
  E.Models.tell(&Model::onUnseenCode, I, S, RunsOurCode);
}

void callUnknown(Machine &E, const ir::Instruction &I, Paths &P) {
  E.Models.tell(&Model::beforeUnknownCall, I, P);
  for (State &S : P) {
    forgetWhatCalleeReaches(E, I, S);
    const Value Result = unknownResult(E, I, S);
    S.Registers.push_back(Result);
  }
  E.Models.tell(&Model::afterUnknownCall, I, P);
}

void call(Machine &E, const ir::Instruction &I, Paths &P) {
  const ir::Function *Callee = calleeOf(E, I, P);
  const bool IsFollowed = Callee && enter(E, *Callee, I, P).IsFinished;
  E.Store.tick();
  if (!IsFollowed)
    return callUnknown(E, I, P);
  for (State &S : P) {
    Value Result;
    if (Callee->Result) {
      const Value Slot = E.Store.addressOf(Callee->Result);
      Result = E.Store.load(S, Slot, E.M[Callee->Result].OfType);
      S.Objects.erase(Slot.Target);
    }
    // What Clang dropped from a broken callee may have done anything.
    if (Callee->HasErrors)
      forgetWhatCalleeReaches(E, I, S);
    if (Callee->HasErrors || Result.isUninitialized())
      Result = unknownResult(E, I, S);
    S.Registers.push_back(Result);
  }
}

} // namespace cudalint::engine
