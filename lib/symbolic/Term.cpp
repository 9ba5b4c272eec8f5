//===- Term.cpp - Symbolic integers ---------------------------------------===//

#include "symbolic/Term.h"

namespace cudalint::symbolic {

using ir::Operator;

/// A heavier term forgets its derivation, which bounds every walk over one.
static constexpr unsigned MaxWeight = 200;

Term *Terms::add(Term T) {
  for (const Term *Operand : {T.Left, T.Right}) {
    if (!Operand)
      continue;
    T.Weight += Operand->Weight;
    T.Varies |= Operand->Varies;
    if (!T.PitchOf)
      T.PitchOf = Operand->PitchOf;
  }
  if (T.Weight > MaxWeight) {
    T.OfType = T.scale();
    T.Is = Term::Kind::Symbol;
    T.Weight = 1;
    T.Name = {};
    T.Left = T.Right = nullptr;
  }
  Term *Added = Spare.empty() ? Arena.Allocate<Term>() : Spare.pop_back_val();
  Young.push_back(Added);
  return new (Added) Term(T);
}

void Terms::keep(const Term *T) {
  if (!T || std::exchange(T->IsKept, true))
    return;
  keep(T->Value);
  keep(T->Form);
  for (const Term *Part : {T->Left, T->Right, T->Limit})
    keep(Part);
}

void Terms::keepAll() {
  for (const Term *Each : Young)
    keep(Each);
  Pool.keepAll();
}

void Terms::sweep() {
  for (Term *Each : Young) {
    if (Each->IsKept)
      continue;
    // Whoever failed to keep it crashes at once.
    Each->Value = Each->Form = nullptr;
    Spare.push_back(Each);
  }
  Young.clear();
  Pool.sweep();
}

const Term *Terms::literal(int64_t Number) {
  const Term *&Known = Literals[Number];
  if (!Known) {
    Term T;
    T.Is = Term::Kind::Literal;
    T.Value = T.Form = Pool.unique(Polynomial::constant(Number));
    Known = add(T);
    keep(Known);
  }
  return Known;
}

const Term *Terms::sizeOf(Id<ir::Type> Type, uint64_t Size,
                          Id<ir::Syntax> Written) {
  Term T;
  T.Is = Term::Kind::SizeOf;
  T.Written = Written;
  T.OfType = Type;
  T.Value = constant(int64_t(Size));
  T.Form = Pool.atomFor({}, T.Value);
  return add(T);
}

Term *Terms::symbol(Id<ir::Variable> Source) {
  Term T;
  T.Name = Source;
  T.Value = Pool.newAtom();
  T.Form = Source ? Pool.atomFor(Source, nullptr) : T.Value;
  return add(T);
}

const Term *Terms::named(const Term *Inner, Id<ir::Variable> Name,
                         Id<ir::Syntax> Written) {
  Term T;
  T.Is = Term::Kind::Named;
  T.Name = Name;
  T.Written = Written;
  T.OfType = Inner->scale();
  T.Left = Inner;
  T.Value = Inner->Value;
  T.Form =
      Inner->Form->asConstant() ? Pool.atomFor(Name, T.Value) : Inner->Form;
  return add(T);
}

const Term *Terms::length(const Term *Inner, Id<ir::Type> Element,
                          Id<ir::Syntax> Written) {
  Term T;
  T.Is = Term::Kind::Length;
  T.Written = Written;
  T.OfType = Element;
  T.Left = Inner;
  T.Value = Inner->Value;
  T.Form = Inner->Form;
  return add(T);
}

/// `Flags & Mask`, if the last changes of \p Flags set or cleared those bits.
static std::optional<int64_t> maskedBits(const Term &Flags, int64_t Mask) {
  const Term &Change = Flags.unnamed();
  const bool Sets = Change.is(Operator::Or);
  const std::optional<int64_t> With = Sets || Change.is(Operator::And)
                                          ? Change.Right->constant()
                                          : std::nullopt;
  if (!With)
    return std::nullopt;
  const int64_t Forced = (Sets ? *With : ~*With) & Mask;
  if (Forced == Mask)
    return Sets ? Mask : 0;
  return Forced == 0 ? maskedBits(*Change.Left, Mask) : std::nullopt;
}

const Term *Terms::apply(Operator Op, const Term *Left, const Term *Right) {
  if (Op == Operator::And && Right->constant() && !Left->constant())
    if (const auto Bits = maskedBits(*Left, *Right->constant()))
      return literal(*Bits);
  if (const std::optional<int64_t> Bits = Right->constant();
      (Op == Operator::ShiftLeft || Op == Operator::ShiftRight) && Bits &&
      *Bits >= 0 && *Bits < 63 && Left->constant().value_or(0) >= 0)
    return apply(Op == Operator::ShiftLeft ? Operator::Multiply
                                           : Operator::Divide,
                 Left, literal(int64_t(1) << *Bits));
  return operation(Op, Left, Right);
}

Term *Terms::operation(Operator Op, const Term *Left, const Term *Right) {
  Term T;
  T.Is = Term::Kind::Operation;
  T.Op = Op;
  T.Left = Left;
  T.Right = Right;
  T.Value = apply(Op, Left->Value, Right->Value);
  T.Form = apply(Op, Left->Form, Right->Form);
  if (Op == Operator::Divide)
    T.OfType = Right->scale() ? Id<ir::Type>() : Left->scale();
  else if (!ir::isComparison(Op))
    T.OfType = Left->scale() ? Left->scale() : Right->scale();
  return add(T);
}

const Term *Terms::advance(const Term *Base, const Term *Count,
                           int64_t Stride) {
  if (Base->Is == Term::Kind::Literal && Count->Is == Term::Kind::Literal) {
    const Polynomial *Step =
        apply(Operator::Multiply, Count->Value, constant(Stride));
    if (const auto Sum = apply(Operator::Add, Base->Value, Step)->asConstant())
      return literal(*Sum);
  }
  const Term *Step = Count;
  if (Stride != 1) {
    Term *Scaled = operation(Operator::Multiply, Count, literal(Stride));
    Scaled->IsStep = true;
    Step = Scaled;
  }
  return Base == literal(0) ? Step : apply(Operator::Add, Base, Step);
}

} // namespace cudalint::symbolic
