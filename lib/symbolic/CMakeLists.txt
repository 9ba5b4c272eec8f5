add_lint_library(symbolic
  Constraints.cpp
  Polynomial.cpp
  Polynomials.cpp
  Term.cpp
  Witness.cpp
  LINK cudalint_ir)
