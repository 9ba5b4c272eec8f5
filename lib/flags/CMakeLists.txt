add_lint_library(flags
  CommandLine.cpp
  HostFlags.cpp
  Language.cpp
  NvccFlags.cpp
  LINK cudalint_support clang-cpp)
