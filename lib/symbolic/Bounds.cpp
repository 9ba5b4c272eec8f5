//===- Bounds.cpp - The values that a term can have -----------------------===//

#include "symbolic/Bounds.h"
#include "llvm/IR/InstrTypes.h"

namespace cudalint::symbolic {

using ir::Format;
using ir::Operator;
using llvm::APInt;
using llvm::CmpInst;
using llvm::ConstantRange;

/// Every number is held in this many bits.
static constexpr unsigned HeldBits = 64;
/// A derivation is as long as the program likes.
static constexpr unsigned MaxDepth = 8;

ConstantRange between(int64_t Low, int64_t High) {
  return ConstantRange::getNonEmpty(APInt(HeldBits, uint64_t(Low)),
                                    APInt(HeldBits, uint64_t(High) + 1));
}

static ConstantRange anything() { return ConstantRange::getFull(HeldBits); }

static bool isInteger(Format Of) {
  return !Of.IsFloating && Of.Bits <= HeldBits;
}

static ConstantRange cut(const ConstantRange &Held, Format To) {
  return Held.zextOrTrunc(To.Bits);
}

static ConstantRange extend(const ConstantRange &Own, Format Of) {
  return Of.IsUnsigned ? Own.zextOrTrunc(HeldBits) : Own.sextOrTrunc(HeldBits);
}

static ConstantRange confine(const ConstantRange &Held, Format To) {
  return isInteger(To) ? extend(cut(Held, To), To) : anything();
}

static ConstantRange compare(Operator Op, bool IsUnsigned,
                             const ConstantRange &A, const ConstantRange &B) {
  CmpInst::Predicate Test =
      Op == Operator::Equal ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE;
  if (Op == Operator::Less)
    Test = IsUnsigned ? CmpInst::ICMP_ULT : CmpInst::ICMP_SLT;
  else if (Op == Operator::LessOrEqual)
    Test = IsUnsigned ? CmpInst::ICMP_ULE : CmpInst::ICMP_SLE;
  const bool MustHold = A.icmp(Test, B);
  const bool MayHold = !A.icmp(CmpInst::getInversePredicate(Test), B);
  return {APInt(HeldBits, MustHold), APInt(HeldBits, MayHold ? 2 : 1)};
}

static ConstantRange compute(Operator Op, bool IsUnsigned,
                             const ConstantRange &A, const ConstantRange &B) {
  switch (Op) {
  case Operator::Add:
    return A.add(B);
  case Operator::Subtract:
    return A.sub(B);
  case Operator::Multiply:
    return A.multiply(B);
  case Operator::Divide:
    return IsUnsigned ? A.udiv(B) : A.sdiv(B);
  case Operator::Remainder:
    return IsUnsigned ? A.urem(B) : A.srem(B);
  case Operator::ShiftLeft:
    return A.shl(B);
  case Operator::ShiftRight:
    return IsUnsigned ? A.lshr(B) : A.ashr(B);
  case Operator::And:
    return A.binaryAnd(B);
  case Operator::Or:
    return A.binaryOr(B);
  case Operator::Xor:
    return A.binaryXor(B);
  case Operator::Minimum:
    return IsUnsigned ? A.umin(B) : A.smin(B);
  case Operator::Maximum:
    return IsUnsigned ? A.umax(B) : A.smax(B);
  case Operator::Absolute:
    return IsUnsigned ? A : A.abs(/*IntMinIsPoison=*/true);
  default:
    return ConstantRange::getFull(A.getBitWidth());
  }
}

static ConstantRange boundsOf(const Term &T, Tightener Tighten, unsigned Depth);

/// Never empty.
static ConstantRange derive(const Term &T, Tightener Tighten, unsigned Depth) {
  const auto Of = [&](const Term *Part) {
    return Part && Depth != MaxDepth ? boundsOf(*Part, Tighten, Depth + 1)
                                     : anything();
  };
  // The overflow is the mistake, not the branch that it leads to.
  if (T.HasWrapped)
    return anything();
  if (T.Exact && !T.isFree())
    return Of(T.Exact);
  const ConstantRange A = Of(T.Left);
  if (T.Is == Term::Kind::Conversion && !isInteger(T.Was))
    return confine(anything(), T.Of);
  if (T.Is != Term::Kind::Operation && T.Is != Term::Kind::Choice)
    return confine(A, T.Of);

  const ConstantRange B = Of(T.Right);
  if (T.Is == Term::Kind::Choice)
    return A.unionWith(B);
  if (!isInteger(T.Of))
    return anything();
  if (ir::isComparison(T.Op))
    return compare(T.Op, T.Of.IsUnsigned, cut(A, T.Of), cut(B, T.Of));
  const ConstantRange Result =
      compute(T.Op, T.Of.IsUnsigned, cut(A, T.Of), cut(B, T.Of));
  // C++ gives no result, as for a division by zero.
  return Result.isEmptySet() ? anything() : extend(Result, T.Of);
}

static ConstantRange boundsOf(const Term &T, Tightener Tighten,
                              unsigned Depth) {
  if (const std::optional<int64_t> Known =
          T.Value ? T.constant() : std::nullopt)
    return between(*Known, *Known);
  const ConstantRange Derived = derive(T, Tighten, Depth);
  ConstantRange Allowed = Derived;
  if (T.Value)
    Tighten(*T.Value, Allowed);
  return Allowed.isEmptySet() ? Derived : Allowed;
}

std::optional<bool> decideByBounds(const Term &Condition, Tightener Tighten) {
  const ConstantRange Bounds = boundsOf(Condition, Tighten, /*Depth=*/0);
  if (!Bounds.contains(APInt::getZero(HeldBits)))
    return true;
  return Bounds.isSingleElement() ? std::optional(false) : std::nullopt;
}

} // namespace cudalint::symbolic
