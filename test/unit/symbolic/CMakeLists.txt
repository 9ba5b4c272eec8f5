add_lint_unittest(symbolic ArithmeticTest.cpp ConstraintsTest.cpp
  LINK cudalint_symbolic)
