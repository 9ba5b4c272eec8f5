add_lint_unittest(symbolic ArithmeticTest.cpp ConstraintsTest.cpp
  NativeTest.cpp
  LINK cudalint_symbolic)
