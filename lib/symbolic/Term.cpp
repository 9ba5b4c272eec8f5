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
    T.IsOpaque |= Operand->IsOpaque;
    T.HasWrapped |= Operand->HasWrapped;
    T.HasChoice |= Operand->HasChoice;
    T.Rebases |= Operand->Rebases;
    if (!T.PitchOf)
      T.PitchOf = Operand->PitchOf;
  }
  if (T.Weight > MaxWeight && T.Value) {
    T.Exact = AllTerms.add(T);
    T.OfType = T.scale();
    T.Is = Term::Kind::Symbol;
    T.Weight = 1;
    T.Name = {};
    T.Left = T.Right = nullptr;
  }
  return AllTerms.add(T);
}

Term *Terms::standIn(const Term *Exact, const Polynomial *Value) {
  Term T;
  T.Exact = Exact;
  T.Varies = Exact->Varies;
  T.IsOpaque = Exact->IsOpaque;
  T.HasWrapped = Exact->HasWrapped;
  T.Value = T.Form = Value;
  return add(T);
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
  for (const Term *Each : AllTerms.young())
    Each->IsKept = true;
  for (Path *Each : AllPaths.young())
    Each->IsKept = true;
  Pool.keepAll();
  sweep();
}

void Terms::sweep() {
  for (Term *Each : AllTerms.young()) {
    if (Each->Exact && !Each->Exact->IsKept)
      Each->Exact = nullptr;
  }
  AllTerms.sweep();
  AllPaths.sweep();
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
  T.Value = Size == 0 ? Pool.newAtom() : constant(int64_t(Size));
  T.Form = Pool.atomFor({}, T.Value);
  return add(T);
}

Term *Terms::symbol(Id<ir::Variable> Source) {
  Term T;
  T.Name = Source;
  T.IsOpaque = true;
  T.Value = Pool.newAtom();
  T.Form = Source ? Pool.atomFor(Source, nullptr) : T.Value;
  return add(T);
}

const Term *Terms::input(Origin From, std::optional<int64_t> Default) {
  Term *Added = symbol();
  Added->From = From;
  Added->IsOpaque = false;
  Added->Exact = Default ? literal(*Default) : nullptr;
  return Added;
}

Term *Terms::choice(const Path *Ways, const Term *First, const Term *Second) {
  Term T;
  T.Is = Term::Kind::Choice;
  T.Left = First;
  T.Right = Second;
  T.Ways = Ways;
  Term *Added = standIn(add(T), Pool.newAtom());
  Added->IsOpaque = First->IsOpaque && Second->IsOpaque;
  Added->Rebases = Added->Exact->Rebases;
  Added->HasChoice = true;
  return Added;
}

const Term *Terms::named(const Term *Inner, Id<ir::Variable> Name,
                         Id<ir::Syntax> Written, ir::Format Of) {
  Term T;
  T.Is = Term::Kind::Named;
  T.Of = Of;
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

const Term *Terms::compute(Operator Op, ir::Format Of, const Term *Left,
                           const Term *Right, Id<ir::Syntax> Written) {
  const std::optional<int64_t> A = Left->constant(), B = Right->constant();
  const std::optional<ir::Computed> Folded =
      A && B ? ir::compute(Op, Of, *A, *B) : std::nullopt;
  const auto AsWritten = [&] {
    Term T;
    T.Is = Term::Kind::Operation;
    T.Op = Op;
    T.Of = Of;
    T.Left = Left;
    T.Right = Right;
    T.Written = Written;
    T.HasWrapped = Folded && Folded->HasWrapped;
    return add(T);
  };
  // A signed overflow has no result that the program could rely on.
  if (Folded && Folded->HasWrapped && !Of.IsUnsigned && Of.Bits >= 32 &&
      Op != Operator::ShiftLeft)
    return standIn(AsWritten(), Pool.newAtom());
  if (Of.IsFloating && !ir::isComparison(Op))
    // A constant keeps its derivation only where that shows what was meant.
    return Folded && Op != Operator::Ceiling
               ? literal(Folded->Number)
               : standIn(AsWritten(),
                         Folded ? constant(Folded->Number) : Pool.newAtom());

  const bool IsRing = llvm::is_contained(
      {Operator::Add, Operator::Subtract, Operator::Multiply}, Op);
  if (!Folded &&
      (Of.Bits < 32 || (A && B) ||
       (Of.IsUnsigned && !IsRing && Op != Operator::And && Op != Operator::Or &&
        std::min(A.value_or(0), B.value_or(0)) < 0)))
    return standIn(AsWritten(), Pool.newAtom());
  // Adding 0xffffffff is the way to subtract 1.
  const auto Signed = [&](const Term *Operand) {
    const std::optional<int64_t> Number = Operand->constant();
    return !Folded && IsRing && Of.Bits == 32 && Number > INT32_MAX
               ? literal(int32_t(*Number))
               : Operand;
  };
  const Term *Ideal = apply(Op, Signed(Left), Signed(Right));
  if (Folded && Ideal->constant() != Folded->Number)
    return standIn(AsWritten(), constant(Folded->Number));
  if (Ideal->Is == Term::Kind::Literal)
    return Ideal;
  // It was made just now, so nothing else refers to it.
  Term &Result = const_cast<Term &>(*Ideal);
  if (Result.Op == Op && Result.Left == Left && Result.Right == Right) {
    Result.Of = Of;
    Result.Written = Written;
  } else {
    Result.Exact = AsWritten();
  }
  return &Result;
}

const Term *Terms::convert(const Term *Inner, ir::Format From, ir::Format To,
                           Id<ir::Syntax> Written) {
  const std::optional<int64_t> Known = Inner->constant();
  const std::optional<ir::Computed> Folded =
      Known ? ir::convert(*Known, From, To) : std::nullopt;
  const bool IsIntegral = !From.IsFloating && !To.IsFloating;
  if (Folded && IsIntegral && Folded->Number == Known)
    return Inner;
  if (Folded && To.IsFloating)
    return literal(Folded->Number);
  Term T;
  T.Is = Term::Kind::Conversion;
  T.Left = Inner;
  T.Was = From;
  T.Of = To;
  T.Written = Written;
  T.HasWrapped = Folded && Folded->HasWrapped;
  const Term *Exact = add(T);
  if (Known || !IsIntegral || To.Bits < 32)
    return standIn(Exact, Folded       ? constant(Folded->Number)
                          : IsIntegral ? Pool.narrowed(Inner->Value, To)
                                       : Pool.newAtom());
  T = *Inner;
  T.Exact = Exact;
  T.From = Origin::Unknown;
  T.IsKept = false;
  return AllTerms.add(T);
}

const Path *commonStart(const Path *A, const Path *B) {
  while (A && B && A != B) {
    const Path *&Longer = A->Length >= B->Length ? A : B;
    Longer = Longer->Parent;
  }
  return A == B ? A : nullptr;
}

const Path *Terms::branch(const Path *Before, const Term &Condition, bool Holds,
                          Id<ir::Syntax> Written, bool IsLoopTest) {
  return AllPaths.add({Before,
                       &Condition,
                       {},
                       Written,
                       Before ? Before->Length + 1 : 1,
                       Holds,
                       IsLoopTest});
}

const Path *Terms::meet(const Path *First, const Path *Second) {
  const Path *Start = commonStart(First, Second);
  return AllPaths.add(
      {Start, nullptr, {First, Second}, {}, Start ? Start->Length + 1 : 1});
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
