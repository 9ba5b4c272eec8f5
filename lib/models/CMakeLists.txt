add_lint_library(models
  Accesses.cpp
  Containers.cpp
  Events.cpp
  Guesses.cpp
  Handles.cpp
  Heap.cpp
  Launches.cpp
  LibraryCalls.cpp
  PitchedMemory.cpp
  Program.cpp
  Retention.cpp
  SmartPointers.cpp
  Spaces.cpp
  Streams.cpp
  Transfers.cpp
  Utilities.cpp
  LINK cudalint_api cudalint_engine)
