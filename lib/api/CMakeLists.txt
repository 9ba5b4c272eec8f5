add_lint_library(api
  Catalog.cpp
  Driver.cpp
  Function.cpp
  GpuLibraries.cpp
  Handles.cpp
  Runtime.cpp
  Spans.cpp
  Standard.cpp
  Thrust.cpp
  Torch.cpp
  Wrappers.cpp
  LINK cudalint_ir)
