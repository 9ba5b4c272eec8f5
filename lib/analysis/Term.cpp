//===- Term.cpp - Symbolic integers ---------------------------------------===//

#include "analysis/Term.h"
#include "llvm/Support/ErrorHandling.h"

namespace cudalint::analysis {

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
  return new (Arena) Term(T);
}

const Polynomial *Terms::unique(Polynomial P) {
  if (const llvm::ArrayRef<Monomial> Sum = P.monomials();
      Sum.size() == 1 && Sum[0].Coefficient == 1 && Sum[0].Atoms.size() == 1 &&
      Sum[0].Atoms[0] < Atoms.size())
    return &Atoms[Sum[0].Atoms[0]];
  return &*Polynomials.insert(std::move(P)).first;
}

const Term *Terms::literal(int64_t Number) {
  const Term *&Known = Literals[Number];
  if (!Known) {
    Term T;
    T.Is = Term::Kind::Literal;
    T.Value = T.Form = unique(Polynomial::constant(Number));
    Known = add(T);
  }
  return Known;
}

const Polynomial *Terms::atomFor(Id<ir::Variable> Name,
                                 const Polynomial *Value) {
  const Polynomial *&Known = NamedAtoms[{Name, Value}];
  if (!Known)
    Known = newAtom();
  return Known;
}

const Term *Terms::sizeOf(Id<ir::Type> Type, uint64_t Size,
                          Id<ir::Syntax> Written) {
  Term T;
  T.Is = Term::Kind::SizeOf;
  T.Written = Written;
  T.OfType = Type;
  T.Value = constant(int64_t(Size));
  T.Form = atomFor({}, T.Value);
  return add(T);
}

Term *Terms::symbol(Id<ir::Variable> Source) {
  Term T;
  T.Name = Source;
  T.Value = newAtom();
  T.Form = Source ? atomFor(Source, nullptr) : T.Value;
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
  T.Form = Inner->Form->asConstant() ? atomFor(Name, T.Value) : Inner->Form;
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

static std::optional<int64_t> fold(Operator Op, int64_t A, int64_t B) {
  switch (Op) {
  case Operator::Divide:
  case Operator::Remainder:
    if (B == 0 || B == -1)
      return std::nullopt;
    return Op == Operator::Divide ? A / B : A % B;
  case Operator::And:
    return A & B;
  case Operator::Or:
    return A | B;
  case Operator::Xor:
    return A ^ B;
  case Operator::Minimum:
    return std::min(A, B);
  case Operator::Maximum:
    return std::max(A, B);
  case Operator::Equal:
    return A == B;
  case Operator::NotEqual:
    return A != B;
  case Operator::Less:
    return A < B;
  case Operator::LessOrEqual:
    return A <= B;
  default:
    return std::nullopt;
  }
}

static std::optional<Polynomial> evaluate(Operator Op, const Polynomial &A,
                                          const Polynomial &B) {
  if (Op == Operator::Add)
    return A.plus(B);
  if (Op == Operator::Subtract)
    return A.minus(B);
  if (Op == Operator::Multiply)
    return A.times(B);
  std::optional<int64_t> Left = A.asConstant();
  std::optional<int64_t> Right = B.asConstant();
  if (Op == Operator::Divide && Right && !Left)
    return A.dividedBy(*Right);
  if (ir::isComparison(Op) && !(Left && Right)) {
    const std::optional<Polynomial> Difference = A.minus(B);
    Left = Difference ? Difference->asConstant() : std::nullopt;
    Right = 0;
  }
  const std::optional<int64_t> Result =
      Left && Right ? fold(Op, *Left, *Right) : std::nullopt;
  return Result ? std::optional(Polynomial::constant(*Result)) : std::nullopt;
}

const Polynomial *Terms::apply(Operator Op, const Polynomial *Left,
                               const Polynomial *Right) {
  const Polynomial *&Known = Results[{Op, Left, Right}];
  if (!Known) {
    // What has no polynomial is an atom, the same one for the same operands.
    std::optional<Polynomial> Result = evaluate(Op, *Left, *Right);
    Known = Result ? unique(std::move(*Result)) : newAtom();
  }
  return Known;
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

} // namespace cudalint::analysis
