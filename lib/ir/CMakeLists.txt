add_lint_library(ir Arithmetic.cpp LazyVector.cpp Module.cpp Print.cpp
  LINK cudalint_support)
