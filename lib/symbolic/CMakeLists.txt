add_lint_library(symbolic
  Bounds.cpp
  Constraints.cpp
  Intervals.cpp
  Polynomial.cpp
  Polynomials.cpp
  Term.cpp
  Witness.cpp
  LINK cudalint_ir)
