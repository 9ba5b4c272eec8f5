//===- Launches.cpp - Kernel launches -------------------------------------===//
//
// A kernel runs once, for a thread whose indices are symbols, on a copy of the
// host's state. That shows which memory it uses and how far its indices reach.
//
//===----------------------------------------------------------------------===//

#include "analysis/DeviceWork.h"
#include "analysis/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::analysis {

using ir::Operator;

static constexpr unsigned Axes = 3;
static constexpr uint64_t AxisSize = 4;

void Interpreter::measureGrid(const ir::Instruction &I, Paths &P, Grid &Shape) {
  for (const auto &[Position, Size, Index] :
       {std::tuple(ir::GridArgument, ir::GridSize, ir::BlockIndex),
        std::tuple(ir::BlockArgument, ir::BlockSize, ir::ThreadIndex)}) {
    for (unsigned Axis = 0; Axis != Axes; ++Axis) {
      Value Agreed = Value::uninitialized();
      for (State &S : P) {
        const Value Address =
            Store.advance(operand(S, I, Position), int64_t(Axis * AxisSize));
        Agreed = Store.join(Agreed, Store.loadInteger(S, Address, AxisSize));
      }
      const Term *Length = termOf(Agreed, (Size * Axes) + Axis);
      Term *Own = Make.symbol();
      Own->Varies = true;
      Own->Limit = Length;
      Shape.Geometry[(Size * Axes) + Axis] = Length;
      Shape.Geometry[(Index * Axes) + Axis] =
          Length->constant() == 1 ? Make.literal(0) : Own;
    }
  }
}

/// A grid of `(n + b - 1) / b` blocks of `b` threads covers `n` elements of the
/// buffers, even if the kernel's body is out of sight.
void Interpreter::noteThreadCount(const Launch &Event, const Grid &Shape) {
  const Polynomial *BlockSize =
      Shape.Geometry[size_t(ir::BlockSize) * Axes]->Value;
  const Term *Blocks = &Shape.Geometry[size_t(ir::GridSize) * Axes]->unnamed();
  const Polynomial *One = Make.constant(1);
  if (Blocks->is(Operator::Add))
    Blocks = &Blocks->Left->unnamed();
  llvm::SmallVector<const Polynomial *, 3> Counts;
  if (Blocks->is(Operator::Divide) && Blocks->Right->Value == BlockSize) {
    const Polynomial *Next =
        Make.apply(Operator::Add, Blocks->Left->Value, One);
    Counts = {Blocks->Left->Value, Next,
              Make.apply(Operator::Subtract, Next, BlockSize)};
  } else {
    Counts = {Make.apply(Operator::Multiply,
                         Shape.Geometry[size_t(ir::GridSize) * Axes]->Value,
                         BlockSize)};
  }
  const ir::Instruction &I = *Event.Where.At;
  for (const auto &[Given, Buffer] :
       llvm::zip(llvm::drop_begin(M[I.Site].Arguments, ir::FirstKernelArgument),
                 Event.Arguments)) {
    const Id<ir::Type> Element = M.pointee(Given.OfType);
    if (!Buffer.isPointer() || Given.Passed != ir::Passing::Value ||
        M.sizeOf(Element) <= 1)
      continue;
    for (const Polynomial *Count : Counts)
      Uses.noteReach(
          Buffer.Target,
          {Make.apply(Operator::Multiply, Count,
                      Make.constant(int64_t(M.sizeOf(Element)))),
           false, Uses.reason(Reason::Kind::Launches, Given.Written, Element)});
  }
}

void Interpreter::launch(const ir::Instruction &I, Paths &P) {
  if (Kernel) {
    callUnknown(I, P);
    return;
  }
  Grid Shape;
  measureGrid(I, P, Shape);
  Shape.Choices = P.front().Known.choices();
  Object Shared;
  Shared.Is = Object::Kind::Allocation;
  Shared.In = api::Space::Shared;
  Shape.Shared = Objects.add(std::move(Shared));

  Launch &Event = Result.Seen.Launches.emplace_back();
  Event.Where = {Current, &I};
  Event.SharedBytes = agreedOperand(P, I, ir::SharedBytesArgument).term();
  Event.Shared = Shape.Shared;
  Event.IsGuessed = isGuessing(P);
  for (const auto &[Position, Given] : llvm::drop_begin(
           llvm::enumerate(M[I.Site].Arguments), ir::FirstKernelArgument)) {
    const Snapshot &Argument =
        Event.Arguments.emplace_back(agreedOperand(P, I, Position));
    if (Given.Passed == ir::Passing::Copy && Argument.isPointer())
      Shape.Own.insert(Argument.Target);
  }

  Paths Threads = P;
  {
    const llvm::SaveAndRestore OnDevice(Kernel, &Shape);
    const ir::Function *Callee = calleeOf(I, P);
    const size_t NextFrame = Result.Seen.Frames.size();
    if (!Callee || !enter(*Callee, I, Threads) || Callee->HasErrors)
      Shape.IsComplete = false;
    if (NextFrame != Result.Seen.Frames.size())
      Event.Kernel = &Result.Seen.Frames[NextFrame];
  }
  Event.IsComplete = Shape.IsComplete;
  if (!Shape.IsComplete)
    noteThreadCount(Event, Shape);

  Store.tick();
  const Work &Started = Result.Seen.Works.emplace_back(
      Work{Event.Where,
           agreedOperand(P, I, ir::StreamArgument),
           Shape.Uses,
           /*RunsCode=*/true,
           {},
           M[I.Site].Arguments[ir::StreamArgument].Written});
  for (State &S : P) {
    if (!Shape.IsComplete)
      Store.forgetDeviceVisible(S);
    for (const Work::Use &Each : Shape.Uses)
      if (Each.Writes)
        Store.forget(S, Store.pointerTo(Each.Target));
    enqueue(S, Started);
    S.Registers.emplace_back();
  }
}

} // namespace cudalint::analysis
