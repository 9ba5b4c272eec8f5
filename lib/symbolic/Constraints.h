//===- Constraints.h - What a path's branches have shown --------*- C++ -*-===//
//
// Ranges of polynomials, enough to make a second test of a flag agree with the
// first, and the guards that bound an index.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_CONSTRAINTS_H
#define CUDALINT_SYMBOLIC_CONSTRAINTS_H

#include "symbolic/Term.h"

namespace llvm {
class ConstantRange;
} // namespace llvm

namespace cudalint::symbolic {

class Constraints {
public:
  /// How many choices, one within another, are split into their cases.
  static constexpr unsigned MaxSplits = 2;

  /// Whether \p Condition is certainly true or certainly false.
  std::optional<bool> decide(const Term &Condition, Terms &Make,
                             unsigned Splits = MaxSplits) const;
  void assume(const Term &Condition, bool Holds, Terms &Make,
              unsigned Splits = MaxSplits);
  /// Keeps what \p Other knows too.
  void intersect(const Constraints &Other);

  /// The number of branches taken, but for those that some thread or iteration
  /// is sure to take.
  size_t choices() const;

  /// The greatest value of \p Index that its guards allow, in terms that do not
  /// vary; null if it has no bound.
  const Term *greatest(const Term &Index, Terms &Make) const;

  /// A number that the branches show \p Number not to exceed, if there is one.
  std::optional<int64_t> ceiling(const Polynomial &Number, Terms &Make) const;

  /// The like from below, for a number whose unknowns are not negative.
  std::optional<int64_t> floor(const Polynomial &Number, Terms &Make) const;

  /// Leaves out of \p Bounds what the branches rule out for \p Number.
  void tighten(const Polynomial &Number, llvm::ConstantRange &Bounds) const;
  /// Numbers that do not vary, and that its guards keep \p Index at or below.
  llvm::SmallVector<const Term *, 2> guardsOn(const Polynomial &Index,
                                              Terms &Make) const;

private:
  /// Low <= Subject <= High, or with IsExcluded, Subject != Low.
  struct Range {
    const Polynomial *Subject;
    int64_t Low;
    int64_t High;
    bool IsExcluded;
    bool IsChoice = true;

    friend bool operator==(const Range &A, const Range &B) {
      return std::tie(A.Subject, A.Low, A.High, A.IsExcluded) ==
             std::tie(B.Subject, B.Low, B.High, B.IsExcluded);
    }
  };
  struct Guard {
    const Polynomial *Index;
    const Term *Greatest;
  };
  struct Case;

  static std::optional<Range> rangeOf(ir::Operator Op, const Term &Left,
                                      const Term &Right, Terms &Make);
  bool contradicts(const Range &Wanted) const;
  llvm::SmallVector<Case, 2> casesOf(const Term &Condition, Terms &Make,
                                     unsigned Splits) const;
  bool follow(const Path *Start, const Path *Taken, Terms &Make,
              unsigned Splits);

  llvm::SmallVector<Range, 0> Ranges;
  llvm::SmallVector<Guard, 0> Guards;
};

} // namespace cudalint::symbolic

#endif // CUDALINT_SYMBOLIC_CONSTRAINTS_H
