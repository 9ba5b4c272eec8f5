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

#include "ir/Arithmetic.h"
#include "symbolic/Recycler.h"
#include "llvm/Support/Allocator.h"
#include <unordered_map>

namespace cudalint::engine {
struct Object;
} // namespace cudalint::engine

namespace cudalint::symbolic {

struct Term;

/// The branches that a path has taken: those of Parent, and then one arm of a
/// branch, or either of two ways that have met again. Null is the empty path.
struct Path {
  const Path *Parent = nullptr;
  /// Null where two ways meet.
  const Term *Condition = nullptr;
  std::array<const Path *, 2> Ways = {};
  Id<ir::Syntax> Written;
  uint32_t Length = 0;
  bool Holds = false;
  /// Whether the branch decides if a loop goes on.
  bool IsLoopTest = false;
  /// Whether it outlives the next sweep.
  bool IsKept = false;
};

/// The longest path that both start with.
const Path *commonStart(const Path *A, const Path *B);

/// Where the value of a symbol comes from.
enum class Origin : uint8_t {
  /// Code out of sight, a widened loop or a spent budget. A witness never
  /// chooses it.
  Unknown,
  /// The program reads it from outside.
  Input,
  /// An entry point is given it, or finds it in the memory that it is given.
  Parameter,
};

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
    /// Left, in the format Of. Only found through Exact.
    Conversion,
    /// Left or Right, by which of the Ways was taken. Only found through Exact.
    Choice,
  };

  Kind Is = Kind::Symbol;
  ir::Operator Op = ir::Operator::Add;
  Origin From = Origin::Unknown;
  /// The type of an Operation's operands, of a Conversion's result, or of the
  /// variable that holds a Named or a Symbol.
  ir::Format Of;
  /// For a Conversion, the type of Left.
  ir::Format Was;
  /// It has a part of unknown origin that no choice can avoid.
  bool IsOpaque = false;
  /// It has a part whose constant operands overflowed.
  bool HasWrapped = false;
  bool HasChoice = false;
  /// It has the distance between two objects in it, so a pointer that it is
  /// added to may leave its own.
  bool Rebases = false;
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
  /// The computation that gives its value, where the tree leaves that out. For
  /// an input, the value that it has in the program's default run. A sweep
  /// drops it.
  const Term *Exact = nullptr;
  const Path *Ways = nullptr;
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
  bool isFree() const { return From != Origin::Unknown; }
  const Term &unnamed() const {
    return Is == Kind::Named ? Left->unnamed() : *this;
  }
};

/// Makes terms, and owns them until a sweep finds them not kept.
class Terms {
public:
  const Term *literal(int64_t Number);
  /// A \p Size of 0 stands for one that is not known, as in the IR.
  const Term *sizeOf(Id<ir::Type> T, uint64_t Size,
                     Id<ir::Syntax> Written = {});
  /// A new unknown. All that are read from the same \p Source share a Form.
  Term *symbol(Id<ir::Variable> Source = {});
  /// A symbol that a witness may choose.
  const Term *input(Origin From, std::optional<int64_t> Default = std::nullopt);
  /// A symbol that is \p First or \p Second, by which of \p Ways was taken.
  Term *choice(const Path *Ways, const Term *First, const Term *Second);

  const Term *named(const Term *Inner, Id<ir::Variable> Name,
                    Id<ir::Syntax> Written, ir::Format Of = {});
  const Term *length(const Term *Inner, Id<ir::Type> Element,
                     Id<ir::Syntax> Written);
  /// Arithmetic on the integers, which never wraps.
  const Term *apply(ir::Operator Op, const Term *Left, const Term *Right);
  /// Arithmetic as C++ does it. The Value of a constant is exact. That of any
  /// other result is the one it has if it fits 32 bits or more; a Witness knows
  /// better.
  const Term *compute(ir::Operator Op, ir::Format Of, const Term *Left,
                      const Term *Right, Id<ir::Syntax> Written = {});
  const Term *convert(const Term *Inner, ir::Format From, ir::Format To,
                      Id<ir::Syntax> Written = {});

  const Path *branch(const Path *Before, const Term &Condition, bool Holds,
                     Id<ir::Syntax> Written, bool IsLoopTest = false);
  const Path *meet(const Path *First, const Path *Second);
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

  /// A symbol whose value is that of \p Exact.
  Term *standIn(const Term *Exact, const Polynomial *Value);

  Polynomials Pool;
  Recycler<Term> AllTerms;
  Recycler<Path> AllPaths;
  std::unordered_map<int64_t, const Term *> Literals;
};

} // namespace cudalint::symbolic

#endif // CUDALINT_SYMBOLIC_TERM_H
