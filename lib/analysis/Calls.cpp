//===- Calls.cpp - Calls of the user's functions --------------------------===//
//
// A callee whose body is in sight runs in place. Any other may do anything to
// what it can reach.
//
//===----------------------------------------------------------------------===//

#include "analysis/DeviceWork.h"
#include "analysis/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::analysis {

using api::Space;
using Fact = api::Wrappers::Fact;

/// Accessors are followed even when the budget for calls is spent.
static constexpr uint64_t MinCallSteps = 300;

void Interpreter::bindUnknownParameters(const ir::Function &F, State &S) {
  const api::Wrappers &Declared = Result.Library.wrappers();
  Store.tick();
  for (const auto &[Position, Parameter] : llvm::enumerate(F.Parameters)) {
    Value Given = Store.unknown(M[Parameter].OfType, Position);
    if (Given.isInteger()) {
      Given.Number = Make.named(Given.Number, Parameter, {});
      if (Declared.says(Fact::ByteCount, M, F, Position))
        Uses.noteBytes(*Given.Number);
    } else if (Given.isPointer() &&
               Declared.says(Fact::DevicePointer, M, F, Position)) {
      Objects[Given.Target].In = Space::Device;
      Objects[Given.Target].Name = Parameter;
    }
    Store.store(S, Store.addressOf(Parameter), M.sizeOf(M[Parameter].OfType),
                Given);
  }
}

void Interpreter::bindParameters(const ir::Function &F,
                                 const ir::Instruction &I, State &S) {
  const ir::CallSite &Site = M[I.Site];
  unsigned Position = I.Op == ir::Opcode::Launch ? ir::FirstKernelArgument : 0;
  const auto Bind = [&](Id<ir::Variable> Parameter, const Value &Given) {
    const Value Address = Store.addressOf(Parameter);
    Store.create(S, Address.Target, Contents::Fill::Unknown);
    Store.store(S, Address, M.sizeOf(M[Parameter].OfType), Given);
  };
  for (const Id<ir::Variable> Parameter : F.Parameters) {
    if (Position >= Site.Arguments.size())
      break;
    Value Given = operand(S, I, Position);
    if (Given.isInteger() && M.is(M[Parameter].OfType, ir::Type::Kind::Integer))
      Given.Number =
          Make.named(Given.Number, Parameter, Site.Arguments[Position].Written);
    Bind(Parameter, Given);
    ++Position;
  }
  if (F.Result)
    Bind(F.Result, Site.HasResultSlot ? operand(S, I, Site.Arguments.size())
                                      : Value::uninitialized());
}

bool Interpreter::canEnter(const ir::Function &F) const {
  if (!F.hasBody() || (Kernel && F.TestsArchitecture) ||
      (!Kernel && (F.RunsOn == ir::Function::Side::Device ||
                   F.RunsOn == ir::Function::Side::Kernel)))
    return false;
  unsigned Depth = 0;
  for (const Frame *Active = Current; Active; Active = Active->Caller.In)
    if (Active->Function == &F || ++Depth >= Limits.CallDepth)
      return false;
  return true;
}

bool Interpreter::isGivenCudaMemory(const ir::Instruction &I,
                                    const State &S) const {
  return llvm::any_of(I.Operands, [&](ir::Register Each) {
    return Result.spaceOf(S.Registers[RegisterBase + Each]) > Space::Pageable;
  });
}

bool Interpreter::enter(const ir::Function &F, const ir::Instruction &I,
                        Paths &P) {
  uint64_t Allowance = std::max(
      MinCallSteps, CallDeadline > Steps ? (CallDeadline - Steps) / 2 : 0);
  if (!Kernel && !Result.Graph.reachesCuda(F) &&
      !isGivenCudaMemory(I, P.front()))
    Allowance = std::min(Allowance, Limits.PlainSteps);
  if (!canEnter(F) || Allowance <= TooCostly.lookup(&F))
    return false;

  Paths Inside = P;
  for (State &S : Inside)
    bindParameters(F, I, S);

  const llvm::SaveAndRestore Caller(
      Current, static_cast<const Frame *>(&Result.Seen.Frames.emplace_back(
                   Frame{&F, {Current, &I}, Kernel != nullptr})));
  const llvm::SaveAndRestore OwnDeadline(Deadline,
                                         std::min(Deadline, Steps + Allowance));
  const llvm::SaveAndRestore OwnCallDeadline(CallDeadline, Deadline);
  if (!runFunction(F, Inside)) {
    TooCostly[&F] = Allowance;
    return false;
  }
  P = std::move(Inside);
  return true;
}

const ir::Function *Interpreter::calleeOf(const ir::Instruction &I, Paths &P) {
  const ir::CallSite &Site = M[I.Site];
  if (Site.IsVirtual) {
    Value Table = Value::uninitialized();
    for (State &S : P)
      Table = Store.join(Table, Store.loadPointer(S, operand(S, I, 0)));
    if (Table.Is != Value::Kind::VirtualTable)
      return nullptr;
    // The host's table is in the host's memory, wherever the object is.
    if (Kernel && Table.IsFromHost) {
      Result.Seen.Accesses.push_back(
          {{Current, &I}, Site.Arguments[0].Written, {Table}, false, true});
      return nullptr;
    }
    for (const auto &[Named, Runs] : M[Table.Pointee].Overriders)
      if (Named == Site.Callee)
        return &M[Runs];
    return nullptr;
  }
  if (Site.Callee)
    return &M[Site.Callee];
  const Id<ir::Function> Callee =
      agreedOperand(P, I, I.Operands.size() - 1).Callee;
  return Callee ? &M[Callee] : nullptr;
}

Value Interpreter::unknownResult(const ir::Instruction &I, State &S) {
  const ir::CallSite &Site = M[I.Site];
  if (Site.HasResultSlot)
    Store.store(S, operand(S, I, Site.Arguments.size()), M.sizeOf(I.OfType),
                {});
  return Store.unknown(I.OfType);
}

/// Whether an unknown callee could wait for the device. The C++ library cannot,
/// nor can a C function such as `sqrt` that is given no pointer.
bool Interpreter::mayWait(const ir::CallSite &Site) const {
  const llvm::StringRef Name = M[Site.Callee].Name;
  if (!M[Site.Callee].IsLibrary || Name.starts_with("cu"))
    return true;
  if (Name.contains("::"))
    return Name.contains("atomic") ||
           (!Name.starts_with("std::") && !Name.starts_with("__gnu_cxx::") &&
            !Name.starts_with("dim3::"));
  return llvm::any_of(Site.Arguments, [&](const ir::Argument &Given) {
    return M.is(Given.OfType, ir::Type::Kind::Pointer) && !Given.IsReadOnly;
  });
}

void Interpreter::forgetWhatCalleeReaches(const ir::Instruction &I, State &S) {
  const ir::CallSite &Site = M[I.Site];
  const ir::Function *Callee = Site.Callee ? &M[Site.Callee] : nullptr;
  const bool IsLibrary = Callee && Callee->IsLibrary && !Site.IsVirtual;
  const bool IsC = IsLibrary && !llvm::StringRef(Callee->Name).contains("::");
  bool RunsOurCode = !Callee || Site.IsVirtual || Callee->hasBody();
  for (const auto &[Position, Given] : llvm::enumerate(Site.Arguments)) {
    RunsOurCode |=
        Store.forgetReachable(S, operand(S, I, Position), Given.IsReadOnly);
    const Id<ir::Type> Passed = M.pointee(Given.OfType);
    RunsOurCode |= Passed && M[Passed].IsCallable;
    // A helper that pins memory takes it as `void *`, or is a template.
    if (!IsLibrary &&
        (!Passed || !Callee || Callee->hasBody() || Callee->IsInline))
      Store.markRegistered(S, operand(S, I, Position));
  }
  if (!IsC || RunsOurCode)
    Store.forgetEscaped(S);
  if (!IsLibrary || RunsOurCode)
    Store.forgetGlobals(S, RunsOurCode);
  if (RunsOurCode || mayWait(Site))
    waitPerhaps(S);
}

void Interpreter::callUnknown(const ir::Instruction &I, Paths &P) {
  const ir::CallSite &Site = M[I.Site];
  const ir::Function *Callee = Site.Callee ? &M[Site.Callee] : nullptr;
  const bool IsLibrary = Callee && Callee->IsLibrary;
  if (Kernel && !IsLibrary)
    Kernel->IsComplete = false;

  bool TakesCudaMemory = false;
  for (const auto &[Position, Given] : llvm::enumerate(Site.Arguments)) {
    const Snapshot Pointer = agreedOperand(P, I, Position);
    TakesCudaMemory |= Result.spaceOf(Pointer) > Space::Pageable;
    // A library reads the objects that it takes by reference, and a virtual
    // call reads the object's table.
    const bool IsThis = Position == 0 && Callee && Callee->IsMethod;
    const bool IsRead =
        IsLibrary
            ? IsThis || (Given.Passed == ir::Passing::Reference &&
                         !M.is(M.pointee(Given.OfType), ir::Type::Kind::Array))
            : IsThis && Site.IsVirtual;
    // On the host, most such references are only forwarded.
    if (IsRead)
      noteAccess({{Current, &I},
                  Given.Written,
                  Pointer,
                  !Given.IsReadOnly &&
                      (Kernel ||
                       llvm::StringRef(Callee->Name).ends_with("operator>>"))},
                 P);
  }
  const Work *Started = nullptr;
  if (TakesCudaMemory && !Kernel)
    Started = &Result.Seen.Works.emplace_back(
        Work{{Current, &I}, {}, {}, /*RunsCode=*/true});
  for (State &S : P) {
    forgetWhatCalleeReaches(I, S);
    if (Started) {
      waitPerhaps(S);
      enqueue(S, *Started, /*IsCertain=*/false);
    }
    const Value Outcome = unknownResult(I, S);
    S.Registers.push_back(Outcome);
  }
}

void Interpreter::call(const ir::Instruction &I, Paths &P) {
  if (const api::BoundFunction *Api = Result.Library.find(I.Site)) {
    callLibrary(I, *Api, P);
    return;
  }
  const ir::Function *Callee = calleeOf(I, P);
  if (!Callee || !enter(*Callee, I, P)) {
    Store.tick();
    callUnknown(I, P);
    return;
  }
  Store.tick();
  for (State &S : P) {
    Value Outcome;
    if (Callee->Result) {
      const Value Slot = Store.addressOf(Callee->Result);
      Outcome = Store.load(S, Slot, M[Callee->Result].OfType);
      S.Objects.erase(Slot.Target);
    }
    // What Clang dropped from a broken callee may have done anything.
    if (Callee->HasErrors)
      forgetWhatCalleeReaches(I, S);
    if (Callee->HasErrors || Outcome.isUninitialized())
      Outcome = unknownResult(I, S);
    S.Registers.push_back(Outcome);
  }
}

} // namespace cudalint::analysis
