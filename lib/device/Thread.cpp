//===- Thread.cpp - Runs a kernel's instructions for one thread -----------===//

#include "device/Thread.h"

namespace cudalint::device {

using ir::Opcode;

Interpreter::Interpreter(Code &Known, Setup &Launch)
    : Known(Known), M(Known.M), Launch(Launch),
      Variables(Launch.Constants.begin(), Launch.Constants.end()) {
  // An earlier replay of the launch has met these.
  for (const Id<Region> Each : ir::idsOf(Launch.Regions))
    if (const Id<ir::Variable> Name = Launch.Regions[Each].Name)
      Variables.try_emplace(Name, Each);
}

Trace Interpreter::run(const ThreadId &Which, const ThreadLimits &Granted) {
  Limits = Granted;
  Out = {Which};
  Kinds.clear();
  for (const Region &Each : Launch.Regions)
    Kinds.push_back(Each.Is);
  Own.start(Launch.Regions);
  Lost.clear();
  Sure = Certainty::Certain;
  Guards = {};
  WarpEpoch = Round = Gates = 0;
  Gate = {};
  HaveParted = HasStopped = false;
  for (const auto &[Parameter, Given] :
       llvm::zip(Launch.Kernel->Parameters, Launch.Arguments))
    Own.store(addressOf(Parameter), M.sizeOf(M[Parameter].OfType), Given);
  Out.HasEnded = runFunction(*Launch.Kernel);
  if (!Out.HasEnded && !Out.FirstGap)
    Out.FirstGap = {Out.Touches.size(), Out.Barriers.size()};
  // A later read is never the one that an earlier has flowed from.
  for (Touch &Each : llvm::reverse(Out.Touches)) {
    if (Each.FlowsInto == 0)
      continue;
    Each.IsUsed |= Out.Touches[Each.FlowsInto - 1].IsUsed;
    Each.IsResult |= Out.Touches[Each.FlowsInto - 1].IsResult;
  }
  return std::move(Out);
}

Value Interpreter::addressOf(Id<ir::Variable> V) {
  Id<Region> &Target = Variables[V];
  if (Target)
    return Value::pointer(Target);
  using Storage = ir::Variable::Storage;
  const ir::Variable &Row = M[V];
  if (Row.In == Storage::DynamicShared)
    return Value::pointer(Target = Launch.DynamicShared);
  // Those of the library, such as `threadIdx` as a whole, are each thread's
  // own.
  const bool IsGlobal = Row.Is == ir::Variable::Kind::Global && Row.Where;
  Region Added;
  Added.Is = Row.In == Storage::Shared ? Region::Kind::Shared
             : IsGlobal                ? Region::Kind::Global
                                       : Region::Kind::Private;
  Added.IsAligned = Added.Is != Region::Kind::Private;
  Added.IsUnset = Added.Is == Region::Kind::Shared;
  Added.Name = V;
  if (const uint64_t Size = M.sizeOf(Row.OfType))
    Added.Extent = Size;
  Kinds.push_back(Added.Is);
  return Value::pointer(Target = Launch.Regions.add(std::move(Added)));
}

Value Interpreter::geometry(const ir::Instruction &I) {
  switch (I.Measures) {
  case ir::ThreadIndex:
    return Value::number(Out.Of.Thread[I.Axis],
                         Launch.Block[I.Axis] > 1
                             ? Trait::ByThread | Trait::Placed
                             : Trait::None);
  case ir::BlockIndex:
    return Value::number(Out.Of.Block[I.Axis],
                         Launch.IsGridKnown[I.Axis] && Launch.Grid[I.Axis] == 1
                             ? Trait::ByBlock
                             : Trait::ByBlock | Trait::Spread);
  case ir::BlockSize:
    return Value::number(Launch.Block[I.Axis]);
  case ir::GridSize:
    Out.ReadsGridSize[I.Axis] = true;
    return Launch.IsGridKnown[I.Axis]
               ? Value::number(Launch.Grid[I.Axis])
               : Value::unknown(mix(ir::GridSize, I.Axis));
  }
  llvm_unreachable("covered switch");
}

/// Marks the reads whose value the other operand may cancel.
void Interpreter::noteMasking(const ir::Instruction &Binary) {
  for (const unsigned Side : {0, 1}) {
    const Value &Own = operand(Binary, Side),
                &Other = operand(Binary, 1 - Side);
    const bool MayBeZero = Binary.Operation == ir::Operator::Multiply &&
                           !Other.isNumber() && Other.Reading != Own.Reading &&
                           M.is(Binary.OfType, ir::Type::Kind::Integer);
    if (Own.Reading != 0 &&
        (MayBeZero || Binary.Operation == ir::Operator::And ||
         Binary.Operation == ir::Operator::Or))
      Out.Touches[Own.Reading - 1].IsMasked = true;
  }
}

/// Makes \p Result stand for the reads that its operands come from.
Value Interpreter::combine(Value Result, const Value &Left,
                           const Value &Right) {
  // As in `value * 0`.
  if (Result.isNumber() && !Left.isNumber() != !Right.isNumber()) {
    Result.Reading = 0;
    return Result;
  }
  Result.Reading = std::max(Left.Reading, Right.Reading);
  if (const uint32_t Earlier = std::min(Left.Reading, Right.Reading);
      Earlier != 0 && Earlier != Result.Reading)
    Out.Touches[Earlier - 1].FlowsInto = Result.Reading;
  return Result;
}

Value Interpreter::evaluate(const ir::Instruction &I) {
  switch (I.Op) {
  case Opcode::Literal:
    return Value::number(I.Number);
  case Opcode::SizeOf:
    return Value::number(int64_t(M.sizeOf(I.OfType)));
  case Opcode::Name:
  case Opcode::View:
    return operand(I, 0);
  case Opcode::Geometry:
    return geometry(I);
  case Opcode::Binary:
    noteMasking(I);
    return combine(compute(I.Operation, formatOf(M, I.OfType), operand(I, 0),
                           operand(I, 1), &I),
                   operand(I, 0), operand(I, 1));
  case Opcode::Convert:
    return convert(operand(I, 0), formatOf(M, I.From), formatOf(M, I.OfType),
                   &I);
  case Opcode::Declare:
  case Opcode::Address: {
    const Value Address = addressOf(I.Subject);
    if (I.Op == Opcode::Declare && isPrivate(Address))
      Own.clear(Address.Target);
    return Address;
  }
  case Opcode::Field:
    return advance(operand(I, 0), Value::number(int64_t(M[I.Subject].Offset)),
                   1);
  case Opcode::Offset:
    use(operand(I, 1), /*IsResult=*/true);
    return advance(operand(I, 0),
                   M.sizeOf(I.OfType) != 0 ? operand(I, 1) : Own.fresh(),
                   std::max<int64_t>(int64_t(M.sizeOf(I.OfType)), 1));
  case Opcode::Distance:
    return compute(
        ir::Operator::Divide, {},
        compute(ir::Operator::Subtract, {}, operand(I, 0), operand(I, 1)),
        Value::number(int64_t(M.sizeOf(I.OfType))));
  case Opcode::Load:
    return load(I, I.Written, operand(I, 0), I.OfType);
  case Opcode::Store:
  case Opcode::Zero:
    store(I, I.Written, operand(I, 0), I.OfType,
          I.Op == Opcode::Store ? operand(I, 1) : Value());
    return {};
  case Opcode::Copy:
    copy(I);
    return {};
  case Opcode::Forget:
  case Opcode::Become:
    escape(I, operand(I, 0));
    return {};
  case Opcode::Assembly:
  case Opcode::Call:
  case Opcode::Launch:
    return call(I);
  case Opcode::Expire:
    return {};
  case Opcode::Unknown:
  case Opcode::DynamicCast:
  case Opcode::String:
  case Opcode::Callee:
  case Opcode::Throw:
  case Opcode::Resume:
    return Own.fresh();
  }
  llvm_unreachable("covered switch");
}

bool Interpreter::runBlock(const ir::Block &B) {
  Registers.resize(Base);
  Out.Steps += B.Instructions.size() + 1;
  HasStopped |= Out.Steps > Limits.Steps;
  for (const ir::Instruction &I : B.Instructions) {
    if (HasStopped)
      break;
    if (!HaveParted && I.Within && std::exchange(Gate, I.Within) != I.Within)
      ++Gates;
    const Value Result = evaluate(I);
    Registers.push_back(Result);
  }
  return !HasStopped;
}

} // namespace cudalint::device
