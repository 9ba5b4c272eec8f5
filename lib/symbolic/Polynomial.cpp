//===- Polynomial.cpp - Integer polynomials -------------------------------===//

#include "symbolic/Polynomial.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

using namespace llvm;

namespace cudalint::symbolic {

Polynomial Polynomial::constant(int64_t Value) {
  Polynomial Result;
  if (Value != 0)
    Result.Monomials.push_back({Value, {}});
  return Result;
}

Polynomial Polynomial::atom(Atom Unknown) {
  Polynomial Result;
  Result.Monomials.push_back({1, {Unknown}});
  return Result;
}

std::optional<Polynomial>
Polynomial::normalize(SmallVectorImpl<Monomial> &Sum) {
  stable_sort(Sum, [](const Monomial &A, const Monomial &B) {
    return A.Atoms < B.Atoms;
  });
  Polynomial Result;
  for (Monomial &Next : Sum) {
    if (Result.Monomials.empty() ||
        Result.Monomials.back().Atoms != Next.Atoms) {
      Result.Monomials.push_back(std::move(Next));
      continue;
    }
    int64_t &Total = Result.Monomials.back().Coefficient;
    if (AddOverflow(Total, Next.Coefficient, Total))
      return std::nullopt;
  }
  erase_if(Result.Monomials,
           [](const Monomial &Each) { return Each.Coefficient == 0; });
  if (Result.Monomials.size() > MaxMonomials)
    return std::nullopt;
  return Result;
}

std::optional<Polynomial> Polynomial::plus(const Polynomial &Other) const {
  SmallVector<Monomial, 8> Sum(monomials());
  append_range(Sum, Other.Monomials);
  return normalize(Sum);
}

std::optional<Polynomial> Polynomial::minus(const Polynomial &Other) const {
  const std::optional<Polynomial> Negated = Other.times(constant(-1));
  return Negated ? plus(*Negated) : std::nullopt;
}

std::optional<Polynomial> Polynomial::times(const Polynomial &Other) const {
  SmallVector<Monomial, 8> Sum;
  for (const Monomial &A : Monomials) {
    for (const Monomial &B : Other.Monomials) {
      Monomial &Product = Sum.emplace_back();
      if (A.Atoms.size() + B.Atoms.size() > MaxDegree ||
          MulOverflow(A.Coefficient, B.Coefficient, Product.Coefficient))
        return std::nullopt;
      std::merge(A.Atoms.begin(), A.Atoms.end(), B.Atoms.begin(), B.Atoms.end(),
                 std::back_inserter(Product.Atoms));
    }
  }
  return normalize(Sum);
}

std::optional<Polynomial> Polynomial::dividedBy(int64_t Divisor) const {
  if (Divisor == 0)
    return std::nullopt;
  if (Divisor == -1)
    return times(constant(-1));
  Polynomial Result = *this;
  for (Monomial &Each : Result.Monomials) {
    if (Each.Coefficient % Divisor != 0)
      return std::nullopt;
    Each.Coefficient /= Divisor;
  }
  return Result;
}

int64_t Polynomial::constantPart() const {
  return !Monomials.empty() && Monomials.front().Atoms.empty()
             ? Monomials.front().Coefficient
             : 0;
}

std::optional<int64_t> Polynomial::asConstant() const {
  if (Monomials.empty() || Monomials.back().Atoms.empty())
    return constantPart();
  return std::nullopt;
}

Polynomial Polynomial::withoutConstant() const {
  Polynomial Result = *this;
  if (constantPart() != 0)
    Result.Monomials.erase(Result.Monomials.begin());
  return Result;
}

uint64_t Polynomial::stride() const {
  uint64_t Result = 0;
  for (const Monomial &Each : Monomials)
    if (!Each.Atoms.empty())
      Result = std::gcd(Result, AbsoluteValue(Each.Coefficient));
  return Result;
}

bool Polynomial::isPositive() const {
  return !Monomials.empty() && all_of(Monomials, [](const Monomial &Each) {
    return Each.Coefficient > 0;
  });
}

size_t Polynomial::Hash::operator()(const Polynomial &P) const {
  hash_code Result = 0;
  for (const Monomial &Each : P.Monomials)
    Result =
        hash_combine(Result, Each.Coefficient, hash_combine_range(Each.Atoms));
  return Result;
}

} // namespace cudalint::symbolic
