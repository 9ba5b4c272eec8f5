//===- Polynomials.cpp - A pool of unique polynomials ---------------------===//

#include "symbolic/Polynomials.h"

namespace cudalint::symbolic {

using ir::Operator;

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
  const std::optional<ir::Computed> Result =
      Left && Right ? ir::compute(Op, {}, *Left, *Right) : std::nullopt;
  return Result && !Result->HasWrapped
             ? std::optional(Polynomial::constant(Result->Number))
             : std::nullopt;
}

const Polynomial *Polynomials::unique(Polynomial P) {
  if (const llvm::ArrayRef<Monomial> Sum = P.monomials();
      Sum.size() == 1 && Sum[0].Coefficient == 1 && Sum[0].Atoms.size() == 1)
    return &Atoms[Sum[0].Atoms[0]].Itself;
  P.IsKept = false;
  const auto [Known, IsNew] = Sums.insert(std::move(P));
  if (IsNew)
    YoungSums.push_back(&*Known);
  return &*Known;
}

Atom Polynomials::addAtom(std::array<const Polynomial *, 2> From) {
  if (SpareAtoms.empty()) {
    SpareAtoms.push_back(Atoms.size());
    Atoms.push_back({Polynomial::atom(Atoms.size())});
  }
  const Atom Added = SpareAtoms.pop_back_val();
  Atoms[Added].From = From;
  YoungAtoms.push_back(Added);
  return Added;
}

const Polynomial *Polynomials::derivedAtom(const Derivation &How) {
  const Polynomial *&Known = DerivedAtoms[How];
  if (!Known) {
    Known = &Atoms[addAtom({std::get<2>(How), std::get<3>(How)})].Itself;
    YoungDerivations.push_back(How);
  }
  return Known;
}

const Polynomial *Polynomials::atomFor(Id<ir::Variable> Name,
                                       const Polynomial *Value) {
  return derivedAtom({0, Name, Value, nullptr});
}

const Polynomial *Polynomials::narrowed(const Polynomial *Value,
                                        ir::Format To) {
  // No operator has these numbers.
  return derivedAtom(
      {uint8_t(UINT8_MAX - To.Bits - To.IsUnsigned), {}, Value, nullptr});
}

const Polynomial *Polynomials::apply(Operator Op, const Polynomial *Left,
                                     const Polynomial *Right) {
  const Derivation How{uint8_t(Op), {}, Left, Right};
  const Polynomial *&Known = Results[How];
  if (!Known) {
    std::optional<Polynomial> Result = evaluate(Op, *Left, *Right);
    Known = Result ? unique(std::move(*Result)) : derivedAtom(How);
  }
  return Known;
}

void Polynomials::keep(const Polynomial *P) {
  // A chain of derivations is as long as the program likes.
  llvm::SmallVector<const Polynomial *> Open = {P};
  while (!Open.empty()) {
    const Polynomial *Next = Open.pop_back_val();
    if (!Next || std::exchange(Next->IsKept, true))
      continue;
    for (const Monomial &Each : Next->monomials())
      for (const Atom Unknown : Each.Atoms) {
        const AtomRow &Row = Atoms[Unknown];
        Open.append({&Row.Itself, Row.From[0], Row.From[1]});
      }
  }
}

void Polynomials::keepAll() {
  for (const Polynomial *Each : YoungSums)
    keep(Each);
  for (const Atom Each : YoungAtoms)
    keep(&Atoms[Each].Itself);
}

void Polynomials::sweep() {
  Results.clear();
  for (const Derivation &Each : YoungDerivations)
    if (const auto Found = DerivedAtoms.find(Each); !Found->second->IsKept)
      DerivedAtoms.erase(Found);
  for (const Polynomial *Each : YoungSums)
    if (!Each->IsKept)
      Sums.erase(Sums.find(*Each));
  for (const Atom Each : llvm::reverse(YoungAtoms))
    if (!Atoms[Each].Itself.IsKept)
      SpareAtoms.push_back(Each);
  YoungDerivations.clear();
  YoungSums.clear();
  YoungAtoms.clear();
}

} // namespace cudalint::symbolic
