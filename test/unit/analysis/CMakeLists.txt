add_lint_unittest(analysis
  AnalysisTest.cpp
  ArithmeticTest.cpp
  ControlFlowTest.cpp
  MemoryTest.cpp
  LINK cudalint_analysis)
