//===- Term.h - Symbolic integers -------------------------------*- C++ -*-===//
//
// A term is an integer together with its derivation. Its Value decides
// comparisons and offsets. Its Form tells `n` from another constant that also
// happens to be 1024, and so carries evidence about units from one use of a
// number to another. The tree keeps the factors and names that both lose.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_TERM_H
#define CUDALINT_SYMBOLIC_TERM_H

#include "symbolic/Polynomials.h"

#include "llvm/Support/Allocator.h"
#include <unordered_map>

namespace cudalint::engine {
struct Object;
} // namespace cudalint::engine

namespace cudalint::symbolic {

struct Term {
  enum class Kind : uint8_t {
    Literal,
    SizeOf,
    Symbol,
    /// Left, as the variable or constant Name holds it.
    Named,
    /// Left, as a number of OfType: a container's size, or a distance.
    Length,
    Operation,
  };

  Kind Is = Kind::Symbol;
  ir::Operator Op = ir::Operator::Add;
  /// It depends on a thread's index or on a loop's counter.
  bool Varies = false;
  /// It is an index times the size of a pointer's elements.
  bool IsStep = false;
  /// Whether it outlives the next sweep.
  mutable bool IsKept = false;
  /// The number of nodes in the tree.
  uint16_t Weight = 1;
  /// For a Symbol, the member or global that it was read from.
  Id<ir::Variable> Name;
  /// For a Named, the expression that was assigned; otherwise its own, if any.
  Id<ir::Syntax> Written;
  /// For a Length, the element. Otherwise the type whose size is a factor.
  Id<ir::Type> OfType;
  /// The allocation whose pitch is, or is part of, this term.
  Id<engine::Object> PitchOf;
  const Term *Left = nullptr;
  const Term *Right = nullptr;
  /// For a Symbol, a number that it is less than.
  const Term *Limit = nullptr;
  /// Polynomials are unique, so their addresses can be compared.
  const Polynomial *Value = nullptr;
  const Polynomial *Form = nullptr;

  std::optional<int64_t> constant() const { return Value->asConstant(); }
  bool is(ir::Operator Operator) const {
    return Is == Kind::Operation && Op == Operator;
  }
  /// The type whose size is a factor.
  Id<ir::Type> scale() const {
    return Is == Kind::Length ? Id<ir::Type>() : OfType;
  }
  const Term &unnamed() const {
    return Is == Kind::Named ? Left->unnamed() : *this;
  }
};

/// Makes terms, and owns them until a sweep finds them not kept.
class Terms {
public:
  const Term *literal(int64_t Number);
  const Term *sizeOf(Id<ir::Type> T, uint64_t Size,
                     Id<ir::Syntax> Written = {});
  /// A new unknown. All that are read from the same \p Source share a Form.
  Term *symbol(Id<ir::Variable> Source = {});
  const Term *named(const Term *Inner, Id<ir::Variable> Name,
                    Id<ir::Syntax> Written);
  const Term *length(const Term *Inner, Id<ir::Type> Element,
                     Id<ir::Syntax> Written);
  const Term *apply(ir::Operator Op, const Term *Left, const Term *Right);
  /// Base + Count * Stride, without a derivation where all are literals.
  const Term *advance(const Term *Base, const Term *Count, int64_t Stride);

  const Polynomial *apply(ir::Operator Op, const Polynomial *Left,
                          const Polynomial *Right) {
    return Pool.apply(Op, Left, Right);
  }
  const Polynomial *constant(int64_t Number) { return literal(Number)->Value; }

  /// Lets it, and all that it is made of, live for good. It may be null.
  void keep(const Term *T);
  void keep(const Polynomial *P) { Pool.keep(P); }
  void keepAll();
  /// Releases the terms and polynomials that are not kept.
  void sweep();

private:
  Term *operation(ir::Operator Op, const Term *Left, const Term *Right);
  Term *add(Term T);

  Polynomials Pool;
  llvm::BumpPtrAllocator Arena;
  /// Those made since the last sweep, and the room that sweeps have freed.
  llvm::SmallVector<Term *, 0> Young, Spare;
  std::unordered_map<int64_t, const Term *> Literals;
};

} // namespace cudalint::symbolic

#endif // CUDALINT_SYMBOLIC_TERM_H
