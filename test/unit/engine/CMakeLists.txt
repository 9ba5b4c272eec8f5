add_lint_unittest(engine LoopNestTest.cpp MemoryTest.cpp ModelTest.cpp
  LINK cudalint_engine)
