add_lint_library(support Digest.cpp Paths.cpp Serialize.cpp TextFile.cpp
  LINK clang-cpp)
