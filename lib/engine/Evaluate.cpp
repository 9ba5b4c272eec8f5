//===- Evaluate.cpp - The meaning of each instruction ---------------------===//

#include "engine/Evaluate.h"
#include "engine/Calls.h"

namespace cudalint::engine {

using ir::Opcode;
using ir::Operator;
using Kind = ir::Type::Kind;

static Value addressOf(Machine &E, const ir::Instruction &I, State &S) {
  const ir::Variable &V = E.M[I.Subject];
  Value Address = E.Store.addressOf(I.Subject);
  if (I.Op == Opcode::Declare)
    E.Store.create(S, Address.Target,
                   V.isOrdinary() ? Contents::Fill::Uninitialized
                                  : Contents::Fill::Unknown);
  Address.Pointee = V.OfType;
  Address.Origin = &I;
  return Address;
}

const Term &indexOf(Machine &E, const ir::Instruction &I, const State &S) {
  return *E.termOf(E.M.sizeOf(I.OfType) != 0 ? E.operand(S, I, 1) : Value());
}

static Value offset(Machine &E, const ir::Instruction &I, State &S) {
  Value Pointer = E.operand(S, I, 0);
  if (!Pointer.isPointer())
    return {};
  if (indexOf(E, I, S).Rebases)
    return E.Store.unknownPointer();
  Pointer.Number =
      E.Make.advance(Pointer.Number, &indexOf(E, I, S),
                     std::max<int64_t>(int64_t(E.M.sizeOf(I.OfType)), 1));
  if (I.Written)
    Pointer.Pointee = I.OfType;
  return Pointer;
}

static Value distance(Machine &E, const ir::Instruction &I, const Value &To,
                      const Value &From) {
  const Term *Bytes =
      E.termOf(To.isPointer() && From.isPointer()
                   ? pointerArithmetic(E, Operator::Subtract, To, From)
                   : Value());
  const Term *Count = E.Make.apply(
      Operator::Divide, Bytes, E.Make.literal(int64_t(E.M.sizeOf(I.OfType))));
  return Value::integer(E.Make.length(Count, I.OfType, I.Written));
}

Value asCondition(Machine &E, const Value &V) {
  if (!V.isPointer())
    return V.Is == Value::Kind::Function ? Value::integer(E.Make.literal(1))
                                         : V;
  const Object &Target = E.Objects[V.Target];
  if (V.MayBeNull || (Target.Is == Object::Kind::Summary && !Target.Address))
    return {};
  // Allocations are assumed to succeed.
  return Value::integer(Target.Address ? Target.Address : E.Make.literal(1));
}

Value pointerArithmetic(Machine &E, Operator Op, const Value &Left,
                        const Value &Right) {
  if (Left.isPointer() && Right.isPointer()) {
    const bool IsSameObject =
        Left.Target == Right.Target && !Left.MayBeNull && !Right.MayBeNull &&
        E.Objects[Left.Target].Is != Object::Kind::Summary;
    if (IsSameObject && (ir::isComparison(Op) || Op == Operator::Subtract))
      return Value::integer(E.Make.apply(Op, Left.Number, Right.Number));
    const auto IsOne = [&](const Value &Pointer) {
      const Object::Kind Is = E.Objects[Pointer.Target].Is;
      return !Pointer.MayBeNull &&
             (Is == Object::Kind::Variable || Is == Object::Kind::Allocation) &&
             Pointer.Number->constant() == 0;
    };
    // A freed block's address may be given out again, but never to a variable.
    if ((Op == Operator::Equal || Op == Operator::NotEqual) && IsOne(Left) &&
        IsOne(Right) &&
        (E.Store.variableOf(Left.Target) || E.Store.variableOf(Right.Target)))
      return Value::integer(E.Make.literal(Op == Operator::NotEqual));
    if (Op != Operator::Subtract || Left.Target == Right.Target ||
        E.Objects[Left.Target].Address || E.Objects[Right.Target].Address)
      return E.Store.unknownInteger();
    Term *Gap = E.Make.symbol();
    Gap->Rebases = true;
    return Value::integer(Gap);
  }
  Value Pointer = Left.isPointer() ? Left : Right;
  const Value &Other = Left.isPointer() ? Right : Left;
  if ((Op == Operator::Equal || Op == Operator::NotEqual) && Other.isNull())
    return Value::integer(
        E.Make.apply(Op, E.termOf(asCondition(E, Pointer)), E.Make.literal(0)));
  if (Other.isInteger() && Other.Number->Rebases)
    return E.Store.unknownPointer();
  // An address that is kept in an integer can be advanced, or aligned.
  if (Op == Operator::Add || (Op == Operator::Subtract && Left.isPointer()))
    Pointer.Number = E.Make.apply(Op, Pointer.Number, E.termOf(Other));
  else if (Op == Operator::And && Other.constant().value_or(0) < 0)
    Pointer.Number = E.termOf({});
  else
    return E.Store.unknownInteger();
  return Pointer;
}

static Value binary(Machine &E, const ir::Instruction &I, const Value &Left,
                    const Value &Right) {
  if (Left.isPointer() || Right.isPointer())
    return pointerArithmetic(E, I.Operation, Left, Right);
  const Term *A = E.termOf(asCondition(E, Left), 1);
  const Term *B = E.termOf(asCondition(E, Right), 2);
  const ir::Format Of = formatOf(E.M, I.OfType);
  // Most floating-point numbers are data, whose derivation is of no use.
  if (Of.IsFloating && !ir::isComparison(I.Operation) &&
      (A->IsOpaque || B->IsOpaque))
    return E.Store.unknownInteger();
  return Value::integer(E.Make.compute(I.Operation, Of, A, B, I.Written));
}

static Value convert(Machine &E, const ir::Instruction &I, const Value &Given) {
  const ir::Format From = formatOf(E.M, I.From), To = formatOf(E.M, I.OfType);
  if (!Given.isInteger() ||
      ((From.IsFloating || To.IsFloating) && Given.Number->IsOpaque))
    return E.Store.unknownInteger();
  return Value::integer(E.Make.convert(Given.Number, From, To, I.Written));
}

void assign(Machine &E, State &S, const Value &Address, Id<ir::Type> T,
            Value Stored, Id<ir::Syntax> Source) {
  const ir::Module &M = E.M;
  if (M.is(T, Kind::Floating) && !E.Store.keepsFloats(Address))
    return E.Store.touch(S, Address);
  const Id<ir::Variable> Slot = Address.slot();
  if (Slot && M[Slot].Is != ir::Variable::Kind::Temporary &&
      M.is(T, Kind::Integer) && M.is(M[Slot].OfType, Kind::Integer) &&
      !Stored.isPointer()) {
    Stored = Value::integer(E.Make.named(E.termOf(Stored, Slot.index()), Slot,
                                         Source, formatOf(M, T)));
    E.Models.tell(&Model::onAssign, Slot, *Stored.Number);
  }
  E.Store.store(S, Address, M.sizeOf(T), Stored);
}

static Value evaluate(Machine &E, const ir::Instruction &I, State &S) {
  const ir::Module &M = E.M;
  Memory &Store = E.Store;
  Terms &Make = E.Make;
  const auto Operand = [&](unsigned Position) {
    return E.operand(S, I, Position);
  };
  switch (I.Op) {
  case Opcode::Literal:
    return Value::integer(Make.literal(I.Number));
  case Opcode::SizeOf:
    return Value::integer(Make.sizeOf(I.OfType, M.sizeOf(I.OfType), I.Written));
  case Opcode::Name:
    return Operand(0).isInteger() ? Value::integer(Make.named(
                                        Operand(0).Number, I.Subject, I.Source))
                                  : Operand(0);
  case Opcode::String: {
    Object Row;
    Row.Is = Object::Kind::Text;
    Row.Text = I.Text;
    return Store.pointerTo(E.objectOf(I, std::move(Row)));
  }
  case Opcode::Callee: {
    Value Function;
    Function.Is = Value::Kind::Function;
    Function.Callee = I.Callee;
    return Function;
  }
  case Opcode::Binary:
    return binary(E, I, Operand(0), Operand(1));
  case Opcode::Convert:
    return convert(E, I, Operand(0));
  case Opcode::Become: {
    Value Table;
    Table.Is = Value::Kind::VirtualTable;
    Table.Pointee = I.OfType;
    Table.Origin = &I;
    Store.store(S, Operand(0), Memory::PointerSize, Table);
    return Table;
  }
  case Opcode::Declare:
  case Opcode::Address:
    return addressOf(E, I, S);
  case Opcode::Expire:
    Store.erase(S, I.Subject);
    return {};
  case Opcode::Field: {
    Value Address = Store.advance(Operand(0), int64_t(M[I.Subject].Offset));
    Address.Pointee = M[I.Subject].OfType;
    Address.Origin = &I;
    return Address;
  }
  case Opcode::Offset:
    return offset(E, I, S);
  case Opcode::Distance:
    return distance(E, I, Operand(0), Operand(1));
  case Opcode::View: {
    Value Pointer = Operand(0);
    Pointer.Pointee = I.OfType;
    return Pointer;
  }
  case Opcode::Load:
    return Store.load(S, Operand(0), I.OfType);
  case Opcode::Store:
    assign(E, S, Operand(0), I.OfType, Operand(1), I.Source);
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
  default:
    // Only a model may know more.
    return M.is(I.OfType, Kind::Pointer) ? Value() : Store.unknown(I.OfType);
  }
}

static void executeTogether(Machine &E, const ir::Instruction &I, Paths &P) {
  if (I.Op == Opcode::Throw) {
    for (State &S : std::exchange(P, {}))
      raise(E, I, std::move(S));
    return;
  }
  if (I.Op == Opcode::Resume && !P.front().Failure)
    return P.clear();
  const ModelList<Model> &Observers = E.observersOf(I.Op);
  if (Observers.any(&Model::execute, I, P))
    return;
  Observers.tell(&Model::before, I, P);
  if (I.Site)
    return I.Op == Opcode::Call ? call(E, I, P) : callUnknown(E, I, P);
  for (State &S : P) {
    Value Result = evaluate(E, I, S);
    Observers.tell(&Model::after, I, S, Result);
    S.Registers.push_back(Result);
  }
}

void execute(Machine &E, const ir::Instruction &I, Paths &P) {
  const auto HasFailed = [](const State &S) { return bool(S.Failure); };
  if (P.size() == 1 || llvm::none_of(P, HasFailed))
    return executeTogether(E, I, P);
  const auto First =
      std::stable_partition(P.begin(), P.end(), std::not_fn(HasFailed));
  Paths Failed(std::make_move_iterator(First),
               std::make_move_iterator(P.end()));
  P.erase(First, P.end());
  if (!P.empty())
    executeTogether(E, I, P);
  for (State &S : Failed) {
    Paths Alone;
    Alone.push_back(std::move(S));
    executeTogether(E, I, Alone);
    llvm::move(Alone, std::back_inserter(P));
  }
}

} // namespace cudalint::engine
