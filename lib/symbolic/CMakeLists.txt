add_lint_library(symbolic
  Constraints.cpp
  Polynomial.cpp
  Polynomials.cpp
  Term.cpp
  LINK cudalint_ir)
