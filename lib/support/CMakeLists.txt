add_lint_library(support
  Compression.cpp
  Digest.cpp
  Notebook.cpp
  Paths.cpp
  Serialize.cpp
  TextFile.cpp
  TimeTrace.cpp
  LINK clang-cpp)
