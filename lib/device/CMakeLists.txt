add_lint_library(device
  Barriers.cpp
  Code.cpp
  DataIndices.cpp
  GapReads.cpp
  Intrinsics.cpp
  Locals.cpp
  Races.cpp
  Replay.cpp
  Stripes.cpp
  Thread.cpp
  ThreadCalls.cpp
  ThreadFlow.cpp
  ThreadMemory.cpp
  UnsetReads.cpp
  Value.cpp
  LINK cudalint_api cudalint_engine)
