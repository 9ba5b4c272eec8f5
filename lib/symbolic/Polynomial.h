//===- Polynomial.h - Integer polynomials -----------------------*- C++ -*-===//
//
// The normal form of sizes and offsets: two expressions that differ only by the
// laws of + and * have equal polynomials.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_POLYNOMIAL_H
#define CUDALINT_SYMBOLIC_POLYNOMIAL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace cudalint::symbolic {

/// An unknown integer.
using Atom = uint32_t;

struct Monomial {
  int64_t Coefficient;
  /// Sorted; an atom that is squared is here twice.
  llvm::SmallVector<Atom, 2> Atoms;

  friend bool operator==(const Monomial &A, const Monomial &B) {
    return A.Coefficient == B.Coefficient && A.Atoms == B.Atoms;
  }
};

/// An operation gives nothing if a coefficient would overflow, or if the result
/// would pass MaxMonomials or MaxDegree.
class Polynomial {
public:
  static constexpr size_t MaxMonomials = 16;
  static constexpr size_t MaxDegree = 8;

  Polynomial() = default;
  static Polynomial constant(int64_t Value);
  static Polynomial atom(Atom Unknown);

  std::optional<Polynomial> plus(const Polynomial &Other) const;
  std::optional<Polynomial> minus(const Polynomial &Other) const;
  std::optional<Polynomial> times(const Polynomial &Other) const;
  /// The quotient, if \p Divisor divides every coefficient. Other divisions
  /// round, so they have no polynomial.
  std::optional<Polynomial> dividedBy(int64_t Divisor) const;

  std::optional<int64_t> asConstant() const;
  int64_t constantPart() const;
  Polynomial withoutConstant() const;
  /// The greatest common divisor of the atoms' coefficients; 0 if there are
  /// none.
  uint64_t stride() const;
  /// Whether it is positive whenever all its atoms are.
  bool isPositive() const;

  /// Sorted by their atoms, so the constant comes first. None is zero.
  llvm::ArrayRef<Monomial> monomials() const { return Monomials; }

  friend bool operator==(const Polynomial &A, const Polynomial &B) {
    return A.Monomials == B.Monomials;
  }
  struct Hash {
    size_t operator()(const Polynomial &P) const;
  };

private:
  static std::optional<Polynomial>
  normalize(llvm::SmallVectorImpl<Monomial> &Sum);

  friend class Polynomials;

  llvm::SmallVector<Monomial, 1> Monomials;
  /// Whether it outlives the next sweep of its pool.
  mutable bool IsKept = false;
};

} // namespace cudalint::symbolic

#endif // CUDALINT_SYMBOLIC_POLYNOMIAL_H
