//===- Instructions.cpp - The meaning of each instruction -----------------===//

#include "analysis/DeviceWork.h"
#include "analysis/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::analysis {

using api::Space;
using ir::Opcode;
using ir::Operator;
using Kind = ir::Type::Kind;

Snapshot Interpreter::agreedOperand(const Paths &P, const ir::Instruction &I,
                                    unsigned Position) {
  Snapshot Agreed = Store.snapshot(P.front(), operand(P.front(), I, Position));
  for (const State &S : llvm::drop_begin(P))
    Agreed = Store.join(Agreed, Store.snapshot(S, operand(S, I, Position)));
  return Agreed;
}

/// \p Offset for the first thread; null if it depends on a loop.
static const Term *forFirstThread(const Term &Offset, Terms &Make) {
  if (!Offset.Varies)
    return &Offset;
  if (Offset.Is == Term::Kind::Symbol)
    return Offset.Limit ? Make.literal(0) : nullptr;
  const Term *Left = forFirstThread(*Offset.Left, Make);
  if (!Left || !Offset.Right)
    return Left;
  const Term *Right = forFirstThread(*Offset.Right, Make);
  return Right ? Make.apply(Offset.Op, Left, Right) : nullptr;
}

void Interpreter::noteKernelUse(const Access &Event, const State &S) {
  constexpr size_t MaxRangesEach = 4;
  Work::Use New{Event.Pointer.Target, Event.Writes};
  // A volatile access is meant to be seen while the kernel runs.
  const bool IsShared = Result.spaceOf(Event.Pointer) != Space::Device &&
                        Event.Where.At->Immediate == 0;
  const auto IsAlike = [&](const Work::Use &U) {
    return U.Target == New.Target && U.Writes == New.Writes;
  };
  const size_t Known = llvm::count_if(Kernel->Uses, IsAlike);
  if (Known != 0 && (!IsShared || Known >= MaxRangesEach))
    return;
  if (IsShared) {
    New.First = forFirstThread(*Event.Pointer.Number, Make);
    if (const Term *Last = S.Known.greatest(*Event.Pointer.Number, Make))
      New.End = Make.advance(
          Last, Make.literal(int64_t(M.sizeOf(Event.Pointer.Pointee))), 1);
  }
  Kernel->Uses.push_back(New);
}

/// Notes a kernel's use of a pointer that has no value on any path.
void Interpreter::noteMissingPointer(const ir::Instruction &I, Paths &P) {
  const Value &First = operand(P.front(), I, 0);
  if (!Kernel || !I.Written || !(First.isUninitialized() || First.isNull()) ||
      isGuessing(P) ||
      (I.Op == Opcode::Offset &&
       M[I.Written].Is != ir::Syntax::Shape::Subscript))
    return;
  // A null pointer may be an optional argument that a flag guards.
  if (const Snapshot Pointer = agreedOperand(P, I, 0);
      Pointer.isUninitialized() ||
      (Pointer.isNull() && P.front().Known.choices() <= Kernel->Choices))
    Result.Seen.Accesses.push_back(
        {{Current, &I}, I.Written, Pointer, I.Op == Opcode::Store, true});
}

/// Keeps the accesses that could be mistakes.
void Interpreter::noteAccess(Access Event, const Paths &P) {
  if (!Event.Pointer.isPointer() || !Event.Written)
    return;
  const Space In = Result.spaceOf(Event.Pointer);
  Event.IsOnDevice |= Kernel != nullptr;
  if (Kernel) {
    const auto IsOwn = [&](Id<Object> Each) {
      return Kernel->Own.contains(Each);
    };
    if (IsOwn(Event.Pointer.Target) ||
        llvm::any_of(Objects[Event.Pointer.Target].Members, IsOwn))
      return;
    noteKernelUse(Event, P.front());
  }
  const bool IsForeign =
      In == Space::Symbol ||
      In == (Event.IsOnDevice ? Space::Pageable : Space::Device);
  const bool MayRace = !Event.IsOnDevice && !P.front().Pending.empty() &&
                       (In == Space::Managed || In == Space::Pinned ||
                        Event.Pointer.IsRegistered);
  if ((!IsForeign && !MayRace && !Event.Pointer.Freed) || isGuessing(P))
    return;
  for (const Frame *F = Current; F; F = F->Caller.In)
    if (F->Function->Offloads)
      return;

  for (const State &S : P) {
    for (const PendingWork &Each : S.Pending) {
      const auto IsSame = [&](const PendingWork &Other) {
        return Other.Enqueued == Each.Enqueued;
      };
      if (Event.IsOnDevice || llvm::any_of(Event.Pending, IsSame))
        continue;
      const bool IsCertain = llvm::all_of(P, [&](const State &Other) {
        return llvm::any_of(Other.Pending, [&](const PendingWork &W) {
          return IsSame(W) && W.IsCertain;
        });
      });
      Event.Pending.push_back({Each.Enqueued, IsCertain});
    }
  }
  Result.Seen.Accesses.push_back(std::move(Event));
}

void Interpreter::observe(const ir::Instruction &I, unsigned Position,
                          bool Writes, Paths &P) {
  const Id<ir::Syntax> Written =
      I.Op == Opcode::Copy && !Writes ? I.Source : I.Written;
  const Value &First = operand(P.front(), I, Position);
  if (!Written || (!Kernel && First.isPointer() &&
                   Objects[First.Target].In == Space::Pageable &&
                   Objects[First.Target].Is == Object::Kind::Variable &&
                   P.front().Pending.empty()))
    return;
  const Snapshot Pointer = agreedOperand(P, I, Position);
  if (Pointer.isPointer() &&
      Objects[Pointer.Target].Is == Object::Kind::Allocation &&
      !Pointer.Origin) {
    if (M.sizeOf(I.OfType) == 1)
      Uses.noteByteAccess(Pointer.Target);
    else if (Pointer.Number == Make.literal(0))
      Uses.noteReach(Pointer.Target,
                     {Make.constant(int64_t(M.sizeOf(I.OfType))), false,
                      Uses.reason(Reason::Kind::Indexes, Written, I.OfType)});
  }
  noteAccess({{Current, &I}, Written, Pointer, Writes}, P);
}

Value Interpreter::addressOf(const ir::Instruction &I, State &S) {
  const ir::Variable &V = M[I.Subject];
  Value Address = Store.addressOf(I.Subject);
  if (I.Op == Opcode::Declare)
    Store.create(S, Address.Target,
                 V.In == ir::Variable::Storage::Host
                     ? Contents::Fill::Uninitialized
                     : Contents::Fill::Unknown);
  if (Kernel && V.In == ir::Variable::Storage::DynamicShared)
    return Store.pointerTo(Kernel->Shared);
  if (Kernel && Objects[Address.Target].In == Space::Symbol)
    Address.Target = Store.deviceCopyOf(I.Subject);
  else if (Kernel && V.In != ir::Variable::Storage::Managed)
    Kernel->Own.insert(Address.Target);
  Address.Pointee = V.OfType;
  Address.Origin = &I;
  return Address;
}

Value Interpreter::offset(const ir::Instruction &I, State &S) {
  Value Pointer = operand(S, I, 0);
  const int64_t Stride = int64_t(M.sizeOf(I.OfType));
  const Term *Index = termOf(Stride != 0 ? operand(S, I, 1) : Value());
  const bool IsEvidence = I.Written && Stride > 1;
  const Reason Why = Uses.reason(Reason::Kind::Indexes, I.Written, I.OfType);
  if (IsEvidence)
    if (const Term *Greatest = S.Known.greatest(*Index, Make))
      Uses.noteCount(*Greatest, Why);
  if (!Pointer.isPointer())
    return {};
  Pointer.Number =
      Make.advance(Pointer.Number, Index, std::max<int64_t>(Stride, 1));
  if (!I.Written)
    return Pointer;
  Pointer.Pointee = I.OfType;
  const Term *Last = S.Known.greatest(*Pointer.Number, Make);
  const Polynomial *Reach =
      Last ? Make.apply(Operator::Add, Last->Value, Make.constant(Stride))
           : nullptr;
  if (Reach)
    Uses.noteReach(Pointer.Target, {Reach, false, Why});
  if (!Index->PitchOf && Current->Caller)
    Result.Seen.StepsWithoutPitch.insert(&I);
  if (Objects[Pointer.Target].Pitch)
    Result.Seen.Steps.push_back(
        {{Current, &I}, Store.snapshot(S, Pointer), Index, Reach});
  return Pointer;
}

/// A pointer as the number that is zero just if it is null.
Value Interpreter::asCondition(const Value &V) {
  if (!V.isPointer())
    return V.Is == Value::Kind::Function ? Value::integer(Make.literal(1)) : V;
  const Object &Target = Objects[V.Target];
  if (V.MayBeNull || (Target.Is == Object::Kind::Summary && !Target.Address))
    return {};
  // Allocations are assumed to succeed.
  return Value::integer(Target.Address ? Target.Address : Make.literal(1));
}

Value Interpreter::pointerArithmetic(Operator Op, const Value &Left,
                                     const Value &Right) {
  if (Left.isPointer() && Right.isPointer()) {
    const bool IsSameObject = Left.Target == Right.Target && !Left.MayBeNull &&
                              !Right.MayBeNull &&
                              Objects[Left.Target].Is != Object::Kind::Summary;
    return IsSameObject && (ir::isComparison(Op) || Op == Operator::Subtract)
               ? Value::integer(Make.apply(Op, Left.Number, Right.Number))
               : Store.unknownInteger();
  }
  Value Pointer = Left.isPointer() ? Left : Right;
  const Value &Other = Left.isPointer() ? Right : Left;
  if ((Op == Operator::Equal || Op == Operator::NotEqual) && Other.isNull())
    return Value::integer(
        Make.apply(Op, termOf(asCondition(Pointer)), Make.literal(0)));
  // An address that is kept in an integer can be advanced, or aligned.
  if (Op == Operator::Add || (Op == Operator::Subtract && Left.isPointer()))
    Pointer.Number = Make.apply(Op, Pointer.Number, termOf(Other));
  else if (Op == Operator::And && Other.constant().value_or(0) < 0)
    Pointer.Number = termOf({});
  else
    return Store.unknownInteger();
  return Pointer;
}

Value Interpreter::binary(const ir::Instruction &I, Value Left, Value Right) {
  const Operator Op = I.Operation;
  if (Left.isPointer() || Right.isPointer())
    return pointerArithmetic(Op, Left, Right);
  const Term *A = termOf(asCondition(Left), 1);
  const Term *B = termOf(asCondition(Right), 2);
  // Terms do not wrap around, which these operators would notice.
  const bool SeesWrapping = Op >= Operator::Minimum || Op == Operator::Divide ||
                            Op == Operator::Remainder ||
                            Op == Operator::ShiftRight;
  if (SeesWrapping && I.OfType && M[I.OfType].IsUnsigned &&
      std::min(A->constant().value_or(0), B->constant().value_or(0)) < 0)
    return Store.unknownInteger();
  const Term *Outcome = Make.apply(Op, A, B);
  if (Outcome->is(Operator::Multiply))
    Uses.noteProduct(*Outcome->Left, *Outcome->Right, I.Written);
  else if (Outcome->is(Operator::Divide))
    Uses.noteQuotient(*Outcome->Left, *Outcome->Right);
  else if (Op == Operator::Remainder && A->PitchOf)
    Uses.notePitchTest(A->PitchOf);
  else if (ir::isComparison(Op) && !Outcome->Varies && A->constant() != 0 &&
           B->constant() != 0)
    for (const Term *Side : {A, B})
      if (Side->PitchOf)
        Uses.notePitchComparison(Side->PitchOf);
  return Value::integer(Outcome);
}

void Interpreter::assign(State &S, const Value &Address, Id<ir::Type> T,
                         Value Stored, Id<ir::Syntax> Source) {
  if (M.is(T, Kind::Floating) && !Store.keepsFloats(Address))
    return;
  const Id<ir::Variable> Slot = Address.slot();
  if (Slot && M[Slot].Is != ir::Variable::Kind::Temporary &&
      M.is(T, Kind::Integer) && M.is(M[Slot].OfType, Kind::Integer) &&
      !Stored.isPointer()) {
    Stored =
        Value::integer(Make.named(termOf(Stored, Slot.index()), Slot, Source));
    if (M[Slot].Is >= ir::Variable::Kind::Field)
      Uses.noteAssignment(Slot, *Stored.Number);
  }
  Store.store(S, Address, M.sizeOf(T), Stored);
}

Value Interpreter::evaluate(const ir::Instruction &I, State &S) {
  const auto Operand = [&](unsigned Position) {
    return operand(S, I, Position);
  };
  switch (I.Op) {
  case Opcode::Unknown:
    if (I.Immediate != 0)
      return selector(Store.unknownPointer());
    return M.is(I.OfType, Kind::Pointer) ? Value() : Store.unknown(I.OfType);
  case Opcode::Literal:
    return Value::integer(Make.literal(I.Immediate));
  case Opcode::SizeOf:
    return Value::integer(Make.sizeOf(I.OfType, M.sizeOf(I.OfType), I.Written));
  case Opcode::Name:
    return Operand(0).isInteger() ? Value::integer(Make.named(
                                        Operand(0).Number, I.Subject, I.Source))
                                  : Operand(0);
  case Opcode::String: {
    Id<Object> &Text = OwnObjects[&I];
    if (!Text) {
      Object Row;
      Row.Is = Object::Kind::Text;
      Row.In = Space::Pageable;
      Row.Text = I.Text;
      Text = Objects.add(std::move(Row));
    }
    if (Kernel)
      Kernel->Own.insert(Text);
    return Store.pointerTo(Text);
  }
  case Opcode::Callee: {
    Value Function;
    Function.Is = Value::Kind::Function;
    Function.Callee = I.Callee;
    return Function;
  }
  case Opcode::Geometry:
    return Kernel ? Value::integer(Kernel->Geometry[I.Immediate])
                  : Store.unknownInteger();
  case Opcode::Binary:
    return binary(I, Operand(0), Operand(1));
  case Opcode::Become: {
    Value Table;
    Table.Is = Value::Kind::VirtualTable;
    Table.Pointee = I.OfType;
    Table.IsFromHost = !Kernel;
    Table.Origin = &I;
    Store.store(S, Operand(0), Memory::PointerSize, Table);
    return {};
  }
  case Opcode::Declare:
  case Opcode::Address:
    return addressOf(I, S);
  case Opcode::Field: {
    Value Address = Store.advance(Operand(0), int64_t(M[I.Subject].Offset));
    Address.Pointee = M[I.Subject].OfType;
    Address.Origin = &I;
    return Address;
  }
  case Opcode::Offset:
    return offset(I, S);
  case Opcode::Distance: {
    const Term *Bytes = termOf({});
    if (Operand(0).isPointer() && Operand(1).isPointer())
      Bytes =
          termOf(pointerArithmetic(Operator::Subtract, Operand(0), Operand(1)));
    const Term *Count = Make.apply(Operator::Divide, Bytes,
                                   Make.literal(int64_t(M.sizeOf(I.OfType))));
    return Value::integer(Make.length(Count, I.OfType, I.Written));
  }
  case Opcode::View: {
    Value Pointer = Operand(0);
    if (Pointer.isPointer() && !Pointer.Origin)
      Uses.noteView(Pointer.Target, I.OfType);
    Pointer.Pointee = I.OfType;
    return Pointer;
  }
  case Opcode::Load:
    // Polling a volatile flag is a way to wait.
    if (I.Immediate != 0)
      waitPerhaps(S);
    return Store.load(S, Operand(0), I.OfType);
  case Opcode::Store:
    assign(S, Operand(0), I.OfType, Operand(1), I.Source);
    return {};
  case Opcode::Copy:
    Store.copy(S, Operand(0), Operand(1), M.sizeOf(I.OfType));
    return {};
  case Opcode::Zero:
    Store.store(S, Operand(0), M.sizeOf(I.OfType),
                Value::integer(Make.literal(0)));
    return {};
  case Opcode::Forget:
    Store.forgetReachable(S, Operand(0), /*IsReadOnly=*/false);
    return {};
  case Opcode::Call:
  case Opcode::Launch:
    break;
  }
  llvm_unreachable("calls take all the paths at once");
}

void Interpreter::execute(const ir::Instruction &I, Paths &P) {
  if (I.Op == Opcode::Call) {
    call(I, P);
    return;
  }
  if (I.Op == Opcode::Launch) {
    launch(I, P);
    return;
  }
  if (I.Op == Opcode::Offset || I.Op == Opcode::Load || I.Op == Opcode::Store)
    noteMissingPointer(I, P);
  if (I.Op == Opcode::Copy)
    observe(I, 1, /*Writes=*/false, P);
  if (llvm::is_contained({Opcode::Load, Opcode::Store, Opcode::Copy,
                          Opcode::Zero, Opcode::Become},
                         I.Op))
    observe(I, 0, /*Writes=*/I.Op != Opcode::Load, P);
  for (State &S : P) {
    const Value Outcome = evaluate(I, S);
    S.Registers.push_back(Outcome);
  }
}

} // namespace cudalint::analysis
