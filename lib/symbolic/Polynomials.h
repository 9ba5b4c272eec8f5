//===- Polynomials.h - A pool of unique polynomials -------------*- C++ -*-===//
//
// Equal polynomials have one address. What has no polynomial is an atom, the
// same one for the same derivation.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_POLYNOMIALS_H
#define CUDALINT_SYMBOLIC_POLYNOMIALS_H

#include "ir/Arithmetic.h"
#include "ir/Instruction.h"
#include "symbolic/Polynomial.h"
#include "llvm/ADT/DenseMap.h"
#include <unordered_set>

namespace cudalint::symbolic {

class Polynomials {
public:
  const Polynomial *unique(Polynomial P);
  const Polynomial *newAtom() { return &Atoms[addAtom({})].Itself; }
  /// The atom for a variable that holds \p Value, or if that is null, anything.
  const Polynomial *atomFor(Id<ir::Variable> Name, const Polynomial *Value);
  /// The atom for the low bits of \p Value.
  const Polynomial *narrowed(const Polynomial *Value, ir::Format To);
  const Polynomial *apply(ir::Operator Op, const Polynomial *Left,
                          const Polynomial *Right);

  /// Lets it live for good, so that deriving it again gives the same address.
  void keep(const Polynomial *P);
  void keepAll();
  /// Releases the polynomials that are not kept.
  void sweep();

private:
  /// An operator and its operands, or a name and its value.
  using Derivation = std::tuple<uint8_t, Id<ir::Variable>, const Polynomial *,
                                const Polynomial *>;
  /// Most polynomials are a lone atom that is never used again, so those are
  /// kept out of the hash table.
  struct AtomRow {
    Polynomial Itself;
    /// The operands of its derivation.
    std::array<const Polynomial *, 2> From;
  };

  Atom addAtom(std::array<const Polynomial *, 2> From);
  const Polynomial *derivedAtom(const Derivation &How);

  std::unordered_set<Polynomial, Polynomial::Hash> Sums;
  std::deque<AtomRow> Atoms;
  llvm::DenseMap<Derivation, const Polynomial *> DerivedAtoms;
  /// Spares the arithmetic on operands that were met since the last sweep.
  llvm::DenseMap<Derivation, const Polynomial *> Results;
  /// What was made since the last sweep.
  llvm::SmallVector<const Polynomial *, 0> YoungSums;
  llvm::SmallVector<Atom, 0> YoungAtoms;
  llvm::SmallVector<Derivation, 0> YoungDerivations;
  llvm::SmallVector<Atom, 0> SpareAtoms;
};

} // namespace cudalint::symbolic

#endif // CUDALINT_SYMBOLIC_POLYNOMIALS_H
