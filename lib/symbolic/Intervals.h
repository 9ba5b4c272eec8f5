//===- Intervals.h - How far an index reaches -------------------*- C++ -*-===//
//
// Bounds.h knows what a number can be in any run, wrapping included. This is
// for the one run that a witness stands for, and for indices, which do not
// wrap.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_INTERVALS_H
#define CUDALINT_SYMBOLIC_INTERVALS_H

#include "symbolic/Constraints.h"
#include "symbolic/Witness.h"

namespace cudalint::symbolic {

/// Includes both ends.
struct Interval {
  /// Stands for no bound, and leaves room to add an offset.
  static constexpr int64_t Far = int64_t(1) << 60;

  int64_t Low = -Far;
  int64_t High = Far;
};

/// Holds the \p Index of every thread and round for which \p Known is true.
Interval intervalOf(const Term &Index, const Constraints &Known,
                    Witness &Values, Terms &Make);

} // namespace cudalint::symbolic

#endif // CUDALINT_SYMBOLIC_INTERVALS_H
