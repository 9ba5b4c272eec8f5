add_lint_library(engine
  Budget.cpp
  CallGraph.cpp
  Calls.cpp
  ControlFlow.cpp
  Entries.cpp
  Evaluate.cpp
  Join.cpp
  LastRound.cpp
  LoopNest.cpp
  Machine.cpp
  Memory.cpp
  Writers.cpp
  LINK cudalint_symbolic)
