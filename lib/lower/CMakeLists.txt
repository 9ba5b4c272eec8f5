add_lint_library(lower Lower.cpp LINK clang-cpp)
