//===- Launches.cpp - Kernel launches -------------------------------------===//

#include "models/Launches.h"
#include "device/Intrinsics.h"
#include "engine/Calls.h"
#include "models/Guesses.h"
#include "symbolic/Witness.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::models {

using api::Space;
using ir::Opcode;

static constexpr uint64_t KernelSteps = 400'000;

Launches::Launches(World &W, Spaces &Places, Heap &Buffers, const Batch *Only)
    : CudaModel(W, {Opcode::Launch, Opcode::Geometry, Opcode::Declare,
                    Opcode::Address, Opcode::String, Opcode::Become}),
      Places(Places), Buffers(Buffers), Only(Only),
      DeviceTables(Objects.add({})) {}

Launch::Dimensions measure(engine::Machine &E, const ir::Instruction &I,
                           unsigned Position, llvm::MutableArrayRef<State> P) {
  constexpr uint64_t AxisSize = 4;
  Launch::Dimensions Sizes;
  for (unsigned Axis = 0; Axis != ir::AxisCount; ++Axis) {
    Value Agreed = Value::uninitialized();
    for (State &S : P) {
      const Value Address =
          E.Store.advance(E.operand(S, I, Position), int64_t(Axis * AxisSize));
      Agreed = E.Store.join(Agreed, E.Store.loadInteger(S, Address, AxisSize));
    }
    Sizes[Axis] = E.termOf(Agreed, (Position * ir::AxisCount) + Axis);
  }
  return Sizes;
}

Launch::Dimensions Launches::indexWithin(const Launch::Dimensions &Sizes) {
  Launch::Dimensions Index;
  for (const auto &[Own, Size] : llvm::zip_equal(Index, Sizes)) {
    Term *Any = Make.symbol();
    Any->Varies = true;
    Any->Limit = Size;
    Own = Size->constant() == 1 ? Make.literal(0) : Any;
  }
  return Index;
}

Launch &Launches::describe(const ir::Instruction &I, Paths &P) {
  Launch &Event = W.Seen.Launches.emplace_back();
  Event.Where = E.site(I);
  Event.Grid = measure(E, I, ir::GridArgument, P);
  Event.Block = measure(E, I, ir::BlockArgument, P);
  Event.SharedBytes =
      Buffers.agreedOperand(P, I, ir::SharedBytesArgument).term();
  Event.Shared = Places.add({Object::Kind::Allocation}, {Space::Shared});
  Event.IsGuessed = isGuessing(P) || P.front().Failure;
  for (unsigned Position = ir::FirstKernelArgument;
       Position < M[I.Site].Arguments.size(); ++Position)
    Event.Arguments.push_back(Buffers.agreedOperand(P, I, Position));
  return Event;
}

bool Launches::admit(const ir::Function &Kernel) {
  if (Only)
    return Only->Kernels.contains(&Kernel);
  const auto [Known, IsNew] = Admitted.try_emplace(&Kernel);
  if (IsNew)
    Known->second = ++Instantiations[{Kernel.Where.In, Kernel.Where.Begin}] <=
                        E.Limits.FullInstantiations ||
                    ++Surplus <= E.Limits.SurplusInstantiations;
  return Known->second;
}

void Launches::runKernel(Launch &Event, Paths &P) {
  const ir::Instruction &I = *Event.Where.At;
  Thread Any{Event, P, P.front().Known.choices(), indexWithin(Event.Grid),
             indexWithin(Event.Block)};
  for (const auto &[Given, Argument] : llvm::zip_equal(
           llvm::drop_begin(M[I.Site].Arguments, ir::FirstKernelArgument),
           Event.Arguments))
    if (Given.Passed == ir::Passing::Copy && Argument.isPointer())
      Any.Own.insert(Argument.Target);

  const llvm::SaveAndRestore OnDevice(Running, &Any);
  const llvm::SaveAndRestore AnyThread(E.NeedsCertainty, false);
  Paths Threads = P;
  const ir::Function *Kernel = Event.Kernel = calleeOf(E, I, P);
  const auto Run = [&] {
    return enter(E, *Kernel, I, Threads, ir::FirstKernelArgument).IsFinished;
  };
  Event.IsPutOff = Kernel && !admit(*Kernel);
  // Every launch is followed once, however little its caller has to spare.
  const bool IsFirst =
      !P.front().Failure && Followed.insert({&I, Kernel}).second;
  if (!Kernel || Event.IsPutOff ||
      !(IsFirst ? E.Steps.runApart(KernelSteps, Run) : Run()) ||
      Kernel->HasErrors)
    Event.IsComplete = false;
}

bool Launches::execute(const ir::Instruction &I, Paths &P) {
  // A launch within a kernel is an unknown call.
  if (I.Op != Opcode::Launch || Running)
    return false;
  Launch &Event = describe(I, P);
  runKernel(Event, P);
  Store.tick();
  W.Models.tell(&CudaModel::onLaunch, Event, P);
  for (State &S : P) {
    if (!Event.IsComplete)
      Buffers.forgetDeviceVisible(S);
    for (const Work::Use &Each : Event.Uses)
      if (Each.Writes)
        Store.forget(S, Store.pointerTo(Each.Target));
    S.Registers.emplace_back();
  }
  return true;
}

const Term *Launches::geometry(const ir::Instruction &I) const {
  switch (I.Measures) {
  case ir::ThreadIndex:
    return Running->ThreadIndex[I.Axis];
  case ir::BlockIndex:
    return Running->BlockIndex[I.Axis];
  case ir::BlockSize:
    return Running->Event.Block[I.Axis];
  case ir::GridSize:
    return Running->Event.Grid[I.Axis];
  }
  llvm_unreachable("covered switch");
}

/// Gives \p Address what the variable's name means on the device.
void Launches::resolveVariable(const ir::Instruction &I, Value &Address) {
  const ir::Variable::Storage In = M[I.Subject].In;
  if (In == ir::Variable::Storage::DynamicShared)
    Address = Store.pointerTo(Running->Event.Shared);
  else if (Places.spaceOf(Address) == Space::Symbol)
    Address.Target = Places.deviceCopyOf(I.Subject);
  else if (In != ir::Variable::Storage::Managed)
    Running->Own.insert(Address.Target);
}

void Launches::after(const ir::Instruction &I, State &S, Value &Result) {
  if (I.Op == Opcode::Geometry)
    Result = Running ? Value::integer(geometry(I)) : Store.unknownInteger();
  if (!Running)
    return;
  if (I.Op == Opcode::Declare || I.Op == Opcode::Address) {
    resolveVariable(I, Result);
  } else if (I.Op == Opcode::String) {
    Running->Own.insert(Result.Target);
  } else if (I.Op == Opcode::Become) {
    Result.Target = DeviceTables;
    Store.store(S, E.operand(S, I, 0), Memory::PointerSize, Result);
  }
}

bool Launches::mayEnter(const ir::Function &F) {
  using Side = ir::Function::Side;
  return Running ? !F.TestsArchitecture
                 : F.RunsOn == Side::Host || F.RunsOn == Side::Both;
}

bool Launches::mustFollow(const ir::Instruction &I, const State &S) {
  return !Running && llvm::any_of(I.Operands, [&](ir::Register Each) {
    return Places.leadsToCudaMemory(S, E.result(S, Each));
  });
}

void Launches::beforeUnknownCall(const ir::Instruction &I, Paths &) {
  if (const Id<ir::Function> Callee = M[I.Site].Callee;
      Running && !(Callee && M[Callee].IsLibrary))
    Running->Event.IsComplete = false;
}

bool Launches::isKernelsOwn(Id<Object> Target) const {
  const auto IsOwn = [&](Id<Object> Each) {
    return Running->Own.contains(Each);
  };
  return Running &&
         (IsOwn(Target) || llvm::any_of(Objects[Target].Members, IsOwn));
}

const Term *inFirstThread(const Term &Number, Terms &Make) {
  if (!Number.Varies)
    return &Number;
  if (!Number.Left || Number.Is == Term::Kind::Choice)
    return Number.Limit ? Make.literal(0) : nullptr;
  const Term *Left = inFirstThread(*Number.Left, Make);
  if (!Left || !Number.Right)
    return Left;
  const Term *Right = inFirstThread(*Number.Right, Make);
  return Right ? Make.apply(Number.Op, Left, Right) : nullptr;
}

/// The least \p Offset among the threads on this path, or null.
const Term *Launches::firstOffset(const Term &Offset, const State &S) {
  const auto TurnsAway = [&](const symbolic::Path *Step) {
    const Term *Test = Step->Condition->Varies
                           ? inFirstThread(*Step->Condition, Make)
                           : nullptr;
    return Test && Test->constant() && (*Test->constant() != 0) != Step->Holds;
  };
  if (llvm::none_of(branchesSince(Running->Host.front().Taken, S.Taken),
                    TurnsAway))
    return inFirstThread(Offset, Make);
  const std::optional<int64_t> Least = S.Known.floor(*Offset.Value, Make);
  return Least ? Make.literal(*Least) : nullptr;
}

void Launches::onAccess(const Access &Event, const Paths &P) {
  constexpr size_t MaxRangesEach = 4;
  const Snapshot &Pointer = Event.Pointer;
  if (!Running || isKernelsOwn(Pointer.Target))
    return;
  Work::Use New{Pointer.Target, Event.Writes};
  New.Accumulates =
      Event.Through && isUpdate(device::intrinsicOf(M, *Event.Where.At));

  // A volatile access is meant to be seen while the kernel runs.
  const bool IsShared =
      Places.spaceOf(Pointer) != Space::Device && !Event.Where.At->IsVolatile;
  const size_t Known =
      llvm::count_if(Running->Event.Uses, [&](const Work::Use &U) {
        return U.Target == New.Target && U.Writes == New.Writes &&
               U.Accumulates == New.Accumulates;
      });
  if (Known != 0 && (!IsShared || Known >= MaxRangesEach))
    return;
  if (IsShared) {
    New.First = firstOffset(*Pointer.Number, P.front());
    if (const Term *Last = P.front().Known.greatest(*Pointer.Number, Make))
      New.End = Make.advance(
          Last, Make.literal(int64_t(M.sizeOf(Pointer.Pointee))), 1);
  }
  Running->Event.Uses.push_back(New);
}

} // namespace cudalint::models
