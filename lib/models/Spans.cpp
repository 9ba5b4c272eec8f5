//===- Spans.cpp - The bytes that a library call touches ------------------===//

#include "models/Spans.h"
#include "engine/Evaluate.h"
#include "models/Handles.h"
#include "models/LibraryCalls.h"

namespace cudalint::models {

using api::BoundSpan;
using api::Role;
using ir::Operator;

const Term *lengthOfText(engine::Machine &E, const Value &Pointer, State &S) {
  if (!Pointer.isPointer() || Pointer.Number->constant() != 0)
    return E.termOf({});
  if (const Id<std::string> Text = E.Objects[Pointer.Target].Text;
      Text && !E.M.Strings[Text].empty())
    return E.Make.literal(int64_t(strlen(E.M.Strings[Text].c_str())));
  // Text that the program edits by itself leaves cells behind.
  if (const Contents *C = E.Store.find(S, Pointer.Target);
      C && (!C->Cells.empty() || C->Rest != Contents::Fill::Unknown))
    return E.termOf({});
  // No text lies before the start, so that place can stand for the length.
  Value Length = E.Store.advance(Pointer, -int64_t(Memory::PointerSize));
  Length.Origin = nullptr;
  return E.termOf(E.Store.loadInteger(S, Length));
}

/// The number or the pointer, however it is passed.
Value Spans::argument(const Call &Event, unsigned Position, State &S) {
  const ir::Argument &Given = M[Event.Where.At->Site].Arguments[Position];
  const Value Passed = E.operand(S, *Event.Where.At, Position);
  if (Given.Passed == ir::Passing::Value)
    return Passed;
  const Id<ir::Type> T = M.pointee(Given.OfType);
  return T && api::wrapsPointer(M[T]) ? Store.loadPointer(S, Passed)
                                      : Store.load(S, Passed, T);
}

const Term *Spans::elementSize(const Call &Event, const Operand &Buffer,
                               State &S) {
  // By ncclDataType_t.
  static constexpr std::array<int64_t, 10> NcclSizes = {1, 1, 4, 4, 8,
                                                        8, 2, 4, 8, 2};
  const BoundSpan &Span = *Buffer.Bound->Spans;
  if (Span.Bytes != 0)
    return Make.literal(Span.Bytes);
  if (Span.BytesArgument)
    return argument(Event, *Span.BytesArgument, S).term();
  if (Span.NcclType) {
    const uint64_t Type =
        argument(Event, *Span.NcclType, S).constant().value_or(-1);
    return Type < NcclSizes.size() ? Make.literal(NcclSizes[Type]) : nullptr;
  }
  const Id<ir::Type> Element = M.pointee(Buffer.Bound->OfType);
  return Element && argumentOf(M, Event, Buffer).Passed == ir::Passing::Value
             ? Make.sizeOf(Element, M.sizeOf(Element))
             : nullptr;
}

/// A plan's first count is its last dimension, and the others are factors.
const Term *Spans::points(const Call &Event, const BoundSpan &Span, State &S) {
  const Value Plan = argument(Event, *Span.Length[0], S);
  // Any call that is not understood may have given it callbacks.
  if (!Plan.isPointer() || !Places[Plan.Target].Origin ||
      !settingOf(E, Plan, S))
    return nullptr;
  const Term *Total = nullptr;
  for (const Operand &Each : Places[Plan.Target].Origin->Operands) {
    if (Each.Bound->Is != Role::Count)
      continue;
    const Term *Size = Each.term();
    if (!Size)
      return nullptr;
    if (!Total && Span.Is == BoundSpan::Kind::HalfSpectrum)
      Size = Make.apply(Operator::Add,
                        Make.apply(Operator::Divide, Size, Make.literal(2)),
                        Make.literal(1));
    Total = Total ? Make.apply(Operator::Multiply, Total, Size) : Size;
  }
  return Total;
}

const Term *Spans::elements(const Call &Event, const BoundSpan &Span,
                            State &S) {
  if (Span.Is != BoundSpan::Kind::Runs)
    return points(Event, Span, S);
  const auto Number = [&](BoundSpan::Number Position) {
    return Position ? argument(Event, *Position, S).term() : Make.literal(1);
  };
  const std::optional<int64_t> Transposes =
      Span.Transposes ? argument(Event, *Span.Transposes, S).constant() : 0;
  if (!Transposes)
    return nullptr;
  const Term *Length = Number(Span.Length[*Transposes != 0]),
             *Runs = Number(Span.Runs[*Transposes != 0]),
             *Stride = Number(Span.Stride);
  if (llvm::any_of(std::array{Length, Runs, Stride}, [](const Term *Each) {
        return !Each || Each->constant().value_or(1) <= 0;
      }))
    return nullptr;
  return Make.apply(
      Operator::Add, Length,
      Make.apply(Operator::Multiply,
                 Make.apply(Operator::Subtract, Runs, Make.literal(1)),
                 Stride));
}

const Term *Spans::covered(const Call &Event, const Operand &Buffer, State &S) {
  if (Event.row().Does == api::Effect::CopyText &&
      Buffer.Bound->Is == Role::HostWrites)
    return Make.apply(Operator::Add,
                      lengthOfText(E, *Event.find(Role::HostReads), S),
                      Make.literal(1));
  const std::optional<BoundSpan> &Span = Buffer.Bound->Spans;
  if (!Span)
    return nullptr;
  if (Span->Is == BoundSpan::Kind::Range) {
    const Value Last = argument(Event, *Span->Length[0], S);
    return Last.isPointer() && Last.Target == Buffer.Target
               ? Make.apply(Operator::Subtract, Last.Number, Buffer.Number)
               : nullptr;
  }
  const Term *Count = elements(Event, *Span, S),
             *Each = elementSize(Event, Buffer, S);
  return Count && Each ? Make.apply(Operator::Multiply, Count, Each) : nullptr;
}

void Spans::describeCall(Call &Event, const Paths &P) {
  const Operand *Scratch = Event.find(Role::Scratch);
  if (Scratch && !Scratch->isPointer())
    return;
  for (Operand &Buffer : Event.Operands) {
    if (!Buffer.isPointer() ||
        (!Buffer.Bound->Spans && Event.row().Does != api::Effect::CopyText))
      continue;
    Value Agreed = Value::uninitialized();
    for (State S : P) {
      const Term *Own = covered(Event, Buffer, S);
      Agreed = Store.join(Agreed, Own ? Value::integer(Own) : Value());
    }
    Buffer.Covers = Agreed.term();
  }
}

std::optional<Value> Spans::applyCall(const Call &Own, const Call &, State &S) {
  const Operand *Answer = Own.find(Role::OutCount),
                *Buffer = Own.find(Role::Value);
  if (const Id<ir::Type> Element =
          Answer && Buffer ? M.pointee(Buffer->Bound->OfType) : Id<ir::Type>())
    assign(E, S, *Answer, Answer->Pointee,
           Value::integer(Make.length(E.termOf({}, /*Ordinal=*/1), Element,
                                      Own.Where.At->Written)),
           {});
  return std::nullopt;
}

} // namespace cudalint::models
