//===- ThreadCalls.cpp - A thread's calls ---------------------------------===//

#include "device/Thread.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::device {

void Interpreter::passBarrier(const ir::Instruction *At) {
  Out.Barriers.push_back({At, Calls.empty() ? At : Calls.front()});
  WarpEpoch = 0;
}

void Interpreter::checkMask(const ir::Instruction &I) {
  const Value &Mask = operand(I, 0);
  const int64_t Lane = Out.Of.rank(Launch.Block) % WarpSize;
  if (Sure == Certainty::Certain && Mask.isNumber() &&
      !Mask.has(Trait::Assumed) && (Mask.Number >> Lane & 1) == 0)
    addMisstep({Misstep::Kind::OutsideMask, &I, I.Written, Out.Of, Mask});
}

Value Interpreter::enter(const ir::Instruction &I) {
  const ir::CallSite &Site = M[I.Site];
  const ir::Function &F = M[Site.Callee];
  for (const auto &[Position, Parameter] : llvm::enumerate(F.Parameters))
    Own.store(addressOf(Parameter), M.sizeOf(M[Parameter].OfType),
              Position < Site.Arguments.size() ? operand(I, Position)
                                               : Own.fresh());
  if (F.Result)
    Own.store(addressOf(F.Result), M.sizeOf(M[F.Result].OfType),
              Site.HasResultSlot ? operand(I, Site.Arguments.size())
                                 : Own.fresh());
  {
    const llvm::SaveAndRestore Caller(Base, Registers.size());
    Calls.push_back(&I);
    HasStopped |= !runFunction(F);
    Calls.pop_back();
    Registers.resize(Base);
  }
  return F.Result ? Own.load(addressOf(F.Result), M.sizeOf(M[F.Result].OfType))
                  : Value();
}

/// The result of a function that the API tables can compute.
std::optional<Value> Interpreter::calculate(const ir::Instruction &I) {
  const api::BoundFunction *Api = I.Site ? Known.Library.find(I.Site) : nullptr;
  if (!Api || M[I.Site].HasResultSlot)
    return std::nullopt;
  if (Api->Row->Does == api::Effect::Identity)
    return operand(I, 0);
  const std::optional<ir::Operator> Op = operatorOf(Api->Row->Does);
  if (!Op)
    return std::nullopt;
  const auto NumberType = [&](Id<ir::Type> T) {
    return M.pointee(T) ? M.pointee(T) : T;
  };
  const ir::Format Of = formatOf(M, NumberType(I.OfType));
  llvm::SmallVector<Value, 2> Numbers;
  for (const auto &[Position, Given] : llvm::enumerate(M[I.Site].Arguments)) {
    const Id<ir::Type> T = NumberType(Given.OfType);
    Numbers.push_back(convert(
        T == Given.OfType ? operand(I, Position)
                          : load(I, Given.Written, operand(I, Position), T),
        formatOf(M, T), Of));
  }
  const Value Result =
      combine(compute(*Op, Of, Numbers.front(), Numbers.back()),
              Numbers.front(), Numbers.back());
  if (!M.pointee(I.OfType))
    return Result;
  // `std::min` returns the address of one of its arguments.
  return Result.isNumber() ? operand(I, Result.Number == Numbers.front().Number
                                            ? 0
                                            : Numbers.size() - 1)
                           : Own.fresh();
}

Value Interpreter::callOther(const ir::Instruction &I) {
  if (!I.Site) {
    for (const unsigned Position : llvm::seq<unsigned>(I.Operands.size())) {
      use(operand(I, Position));
      escape(I, operand(I, Position));
    }
    return {};
  }
  const ir::CallSite &Site = M[I.Site];
  const ir::Function *Callee =
      Site.Callee && M[Site.Callee].IsLibrary ? &M[Site.Callee] : nullptr;
  const llvm::StringRef Name = Callee ? llvm::StringRef(Callee->Name) : "";
  // A function of no arguments, or of a group, asks about the thread.
  const bool IsPure = Callee && !Site.Arguments.empty() &&
                      (!Name.contains("::") || Name.starts_with("__") ||
                       Name.starts_with("std::"));
  const bool Assigns =
      Name.starts_with("__") &&
      (Name.ends_with("::operator=") || Name.ends_with("(constructor)"));
  Value Result = IsPure ? Value::unknown(Site.Callee.index() * 2) : Own.fresh();
  for (const auto &[Position, Given] :
       llvm::drop_begin(llvm::enumerate(Site.Arguments), Assigns ? 1 : 0)) {
    Value Passed = operand(I, Position);
    const Id<ir::Type> Pointee = M.pointee(Given.OfType);
    const bool IsObject = Given.Passed != ir::Passing::Value ||
                          (Position == 0 && Callee && Callee->IsMethod);
    if (IsPure && IsObject && Pointee &&
        (Given.IsReadOnly || Assigns || Given.Passed == ir::Passing::Copy)) {
      Passed = load(I, Given.Written, Passed, Pointee);
    } else if (M.is(Given.OfType, ir::Type::Kind::Pointer)) {
      // Other functions may be given the end of a range.
      if (Name.starts_with("curand") && !Given.IsReadOnly &&
          M.is(Pointee, ir::Type::Kind::Record))
        checkAccess(I, Given.Written, Passed, Pointee, /*Writes=*/true);
      if (!Given.IsReadOnly || !Callee)
        escape(I, Passed);
      Passed = Own.fresh();
    }
    if (!IsPure || M.is(I.OfType, ir::Type::Kind::Void))
      use(Passed);
    Result = combine(Value::unknown(mix(Result.Token, Passed.identity()),
                                    Result.Traits | Passed.Traits),
                     Result, Passed);
  }
  if (Assigns) {
    // A default constructor of the library's numbers does nothing.
    if (const ir::Argument &Self = Site.Arguments[0]; Site.Arguments.size() > 1)
      store(I, Self.Written, operand(I, 0), M.pointee(Self.OfType), Result);
    return operand(I, 0);
  }
  if (Site.HasResultSlot)
    store(I, {}, operand(I, Site.Arguments.size()), I.OfType, Result);
  return M.is(I.OfType, ir::Type::Kind::Pointer) ? Own.fresh() : Result;
}

Value Interpreter::atomic(const ir::Instruction &I) {
  const ir::Argument &Place = M[I.Site].Arguments[0];
  const Value Address = operand(I, 0);
  use(operand(I, M[I.Site].Arguments.size() - 1), /*IsResult=*/true);
  checkAccess(I, Place.Written, Address, M.pointee(Place.OfType),
              /*Writes=*/true);
  if (isPrivate(Address)) {
    escape(I, Address);
  } else {
    Touch &Made = touch(I, Place.Written, Touch::Kind::Atomic, Address,
                        M.sizeOf(M.pointee(Place.OfType)));
    Made.Stored.Reading = operand(I, M[I.Site].Arguments.size() - 1).Reading;
    Made.Updates = isUpdate(Known.intrinsicAt(I));
    Made.IsUsed = M[I.Site].IsResultUsed;
  }
  return Own.fresh();
}

Value Interpreter::call(const ir::Instruction &I) {
  constexpr size_t MaxCallDepth = 32;
  const auto Argument = [&]() -> const ir::Argument & {
    return M[I.Site].Arguments[0];
  };
  const Intrinsic Is = Known.intrinsicAt(I);
  switch (Is) {
  case Intrinsic::None:
    if (Calls.size() < MaxCallDepth &&
        llvm::none_of(Calls, [&](const ir::Instruction *Outer) {
          return M[Outer->Site].Callee == M[I.Site].Callee;
        }))
      return enter(I);
    [[fallthrough]];
  case Intrinsic::PossibleBarrier:
  case Intrinsic::OwnOrder:
    Out.HasOwnOrder |= Is == Intrinsic::OwnOrder;
    skip({{},
          /*WritesMemory=*/true,
          /*HasBarrier=*/false,
          /*MayHaveBarrier=*/true});
    return callOther(I);
  case Intrinsic::Barrier:
    passBarrier(&I);
    return Value::unknown(mix(Out.Barriers.size(), 0), Trait::ByBlock);
  case Intrinsic::MaskedWarpBarrier:
    checkMask(I);
    [[fallthrough]];
  case Intrinsic::WarpBarrier: {
    // One that only some lanes pass must not be taken for the next that all do.
    constexpr uint32_t PartialStep = 1 << 16;
    WarpEpoch += HaveParted ? PartialStep : 1;
    Value Exchanged = Own.fresh();
    use(callOther(I));
    return Exchanged;
  }
  case Intrinsic::Fence:
    Out.HasFence = true;
    return {};
  case Intrinsic::Exchange:
  case Intrinsic::CompareAndSwap:
    Out.HasOwnOrder |= M[I.Site].IsResultUsed;
    [[fallthrough]];
  case Intrinsic::Atomic:
    return M[I.Site].HasResultSlot ? callOther(I) : atomic(I);
  case Intrinsic::Load: {
    const Value Loaded = load(I, Argument().Written, operand(I, 0),
                              M.pointee(Argument().OfType));
    if (M[I.Site].HasResultSlot)
      store(I, {}, operand(I, 1), I.OfType, Loaded);
    return Loaded;
  }
  case Intrinsic::Store:
    store(I, Argument().Written, operand(I, 0), M.pointee(Argument().OfType),
          Own.fresh());
    return {};
  case Intrinsic::Multiply:
    return compute(ir::Operator::Multiply, formatOf(M, I.OfType), operand(I, 0),
                   operand(I, 1));
  case Intrinsic::ThreadRank:
    return Value::number(Out.Of.rank(Launch.Block),
                         Trait::ByThread | Trait::Placed);
  case Intrinsic::BlockVolume:
    return Value::number(volumeOf(Launch.Block));
  case Intrinsic::Trap:
    Out.HasTrapped = HasStopped = Sure == Certainty::Certain;
    return {};
  case Intrinsic::Exit:
    HasStopped = true;
    return {};
  case Intrinsic::AddressAsNumber:
    escape(I, operand(I, 0));
    return Own.fresh();
  case Intrinsic::Other:
    if (const std::optional<Value> Result = calculate(I))
      return *Result;
    return callOther(I);
  }
  llvm_unreachable("covered switch");
}

} // namespace cudalint::device
