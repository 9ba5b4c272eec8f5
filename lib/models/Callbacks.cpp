//===- Callbacks.cpp - The user's code that a library calls ---------------===//

#include "models/Callbacks.h"
#include "engine/Calls.h"

namespace cudalint::models {

using api::Effect;
using api::Trait;
using Kind = ir::Type::Kind;

/// What the argument at \p Position, which is passed by reference, would call.
Callbacks::Callable Callbacks::callableAt(const ir::Instruction &I,
                                          unsigned Position, State &S) {
  const Value Given = E.operand(S, I, Position);
  const Id<ir::Type> T = M.pointee(M[I.Site].Arguments[Position].OfType);
  if (T && M[T].CallOperator)
    return {&M[M[T].CallOperator], Given};
  const bool IsWrapper = T && M[T].ClassName == "std::function";
  const Value Held =
      IsWrapper || M.is(T, Kind::Pointer) ? Store.loadPointer(S, Given) : Given;
  if (!Held.Callee || (M[Held.Callee].IsMethod && !IsWrapper))
    return {};
  return {&M[Held.Callee],
          M[Held.Callee].IsMethod
              ? Store.loadPointer(S, Store.advance(Given, Memory::PointerSize))
              : Value()};
}

/// The arguments from \p First on, as far as the library passes them on
/// unchanged.
llvm::SmallVector<Value> Callbacks::argumentsFor(const Callable &Callee,
                                                 const ir::Instruction &I,
                                                 unsigned First, State &S) {
  llvm::SmallVector<Value> Arguments;
  if (Callee.Function->IsMethod)
    Arguments.push_back(Callee.Closure);
  for (const auto &[Parameter, Position] : llvm::zip(
           llvm::drop_begin(Callee.Function->Parameters, Arguments.size()),
           llvm::seq<unsigned>(First, M[I.Site].Arguments.size()))) {
    const ir::Argument &Given = M[I.Site].Arguments[Position];
    const auto IsWanted = [&, Wanted = M[Parameter].OfType](Id<ir::Type> T) {
      return T && Wanted && M[T].Is == M[Wanted].Is &&
             M[T].Size == M[Wanted].Size &&
             M.is(M.pointee(T), Kind::Pointer) ==
                 M.is(M.pointee(Wanted), Kind::Pointer) &&
             M.is(M.pointee(T), Kind::Record) ==
                 M.is(M.pointee(Wanted), Kind::Record);
    };
    const Value Passed = E.operand(S, I, Position);
    const Id<ir::Type> Referred = Given.Passed == ir::Passing::Reference
                                      ? M.pointee(Given.OfType)
                                      : Id<ir::Type>();
    const bool IsObject =
        M.is(Referred, Kind::Record) || Given.Passed == ir::Passing::Copy;
    Arguments.push_back(IsWanted(Referred) ? Store.load(S, Passed, Referred)
                        : IsWanted(Given.OfType) && !IsObject ? Passed
                                                              : Value());
    if (IsObject)
      Store.forgetReachable(S, Passed, Given.IsReadOnly);
  }
  return Arguments;
}

bool Callbacks::bind(const ir::Instruction &I, Paths &P) {
  const Id<ir::Type> T = M.pointee(M[I.Site].Arguments[1].OfType);
  const ir::Function *Function = callableAt(I, 1, P.front()).Function;
  // Copying a closure that owns something would take its constructor.
  if (!Function || (T && M[T].CallOperator && M[T].Destructor) ||
      llvm::any_of(P, [&](State &S) {
        return callableAt(I, 1, S).Function != Function;
      }))
    return false;
  const Id<Object> Copy = Objects.add({Object::Kind::Allocation});
  for (State &S : P) {
    const Value Self = E.operand(S, I, 0);
    Value Held = E.operand(S, I, 1);
    if (T && M[T].CallOperator) {
      Store.create(S, Copy, Contents::Fill::Unknown);
      Store.copy(S, Store.pointerTo(Copy), Held, M.sizeOf(T));
      Held = {Value::Kind::Function};
      Held.Callee = M[T].CallOperator;
      Store.store(S, Store.advance(Self, Memory::PointerSize),
                  Memory::PointerSize, Store.pointerTo(Copy));
    }
    if (Held.isPointer())
      Store.copy(S, Self, Held, std::min(M.sizeOf(T), 2 * Memory::PointerSize));
    else
      Store.store(S, Self, Memory::PointerSize, Held);
    S.Registers.push_back(Self);
  }
  return true;
}

bool Callbacks::invoke(const ir::Instruction &I, Paths &P) {
  const ir::Function *Function = callableAt(I, 0, P.front()).Function;
  // A result may be converted on its way.
  const bool IsFollowed =
      Function && !M[I.Site].HasResultSlot &&
      llvm::all_of(
          P,
          [&](State &S) { return callableAt(I, 0, S).Function == Function; }) &&
      enterWith(E, *Function, I, P, [&](State &S) {
        return argumentsFor(callableAt(I, 0, S), I, 1, S);
      }).IsFinished;
  if (!IsFollowed)
    return false;
  Store.tick();
  for (State &S : P) {
    const Value Result = takeResult(E, *Function, I, S);
    S.Registers.push_back(Function->Result &&
                                  M[Function->Result].OfType == I.OfType
                              ? Result
                              : Store.unknown(I.OfType));
  }
  return true;
}

/// A thread may run to its end before its creator goes on.
void Callbacks::spawn(const ir::Instruction &I, const Paths &P) {
  Paths Thread = {P.front()};
  State &Start = Thread.front();
  const Callable Body = callableAt(I, 1, Start);
  if (!Body.Function || P.size() != 1)
    return;
  // The creator may change what the thread refers to, as soon as that waits.
  if (const Contents *Closure = Body.Closure.isPointer()
                                    ? Store.find(Start, Body.Closure.Target)
                                    : nullptr)
    for (const engine::Cell &Capture : Closure->Cells)
      if (Capture.Held.isPointer() && Store.variableOf(Capture.Held.Target))
        Start.Escaped.push_back(Capture.Held.Target);
  Store.forgetGlobals(Start, /*PrivateToo=*/true);
  enterWith(E, *Body.Function, I, Thread,
            [&](State &S) { return argumentsFor(Body, I, 2, S); });
  E.Thrown.clear();
  Store.tick();
}

void Callbacks::destroyOwned(const ir::Instruction &I, Paths &P) {
  const Id<ir::Type> Owner = M.pointee(M[I.Site].Arguments[0].OfType);
  const Id<ir::Function> Named = Owner && !M[Owner].Policy && M[Owner].Element
                                     ? M[M[Owner].Element].Destructor
                                     : Id<ir::Function>();
  if (!Named || M[Named].IsLibrary)
    return;
  Value Owned = Value::uninitialized(), Table = Owned;
  for (State &S : P) {
    const Value Own = Store.loadPointer(S, E.operand(S, I, 0));
    Owned = Store.join(Owned, Own);
    if (const Contents *C =
            Own.isPointer() ? Store.find(S, Own.Target) : nullptr)
      Table = Store.join(Table,
                         Store.peek(*C, Own.Number->Value, Memory::PointerSize)
                             .value_or(Value()));
  }
  if (Owned.isNull())
    return;
  const ir::Function *Destructor = Table.Is == Value::Kind::VirtualTable
                                       ? engine::overriderOf(M, Table, Named)
                                       : &M[Named];
  const bool IsOneObject = Owned.isPointer() && !Owned.MayBeNull &&
                           Objects[Owned.Target].Is == Object::Kind::Allocation;
  if (!Destructor || !IsOneObject ||
      !enterWith(E, *Destructor, I, P, [&](State &) {
         return llvm::SmallVector<Value>{Owned};
       }).IsFinished) {
    for (State &S : P) {
      Store.forgetReachable(S, Owned, /*IsReadOnly=*/false);
      E.Models.tell(&Model::onUnseenCode, I, S, /*RunsOurCode=*/true);
    }
  }
  Store.tick();
}

bool Callbacks::execute(const ir::Instruction &I, Paths &P) {
  const api::BoundFunction *Api = W.Library.find(I.Site);
  if (!Api)
    return false;
  const api::Function &Row = *Api->Row;
  if (Row.Does == Effect::Bind)
    return bind(I, P);
  if (Row.Does == Effect::Invoke)
    return invoke(I, P);
  if (Row.Does == Effect::Spawn)
    spawn(I, P);
  else if (Row.has(Trait::Replaces) ||
           (Row.Does == Effect::Destroy && Row.has(Trait::Owns)))
    destroyOwned(I, P);
  return P.empty();
}

} // namespace cudalint::models
