add_lint_library(project
  Cells.cpp
  Database.cpp
  Exclusions.cpp
  IncludeScanner.cpp
  Job.cpp
  JobBuilder.cpp
  NearbyHeaders.cpp
  Project.cpp
  ProjectTree.cpp
  PyTorch.cpp
  Resources.cpp
  Toolkit.cpp
  LINK cudalint_flags)
set_property(SOURCE Resources.cpp PROPERTY COMPILE_DEFINITIONS
  $<$<BOOL:${CUDALINT_STATIC}>:CUDALINT_STATIC>
  CUDALINT_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
