add_lint_library(checks Checks.cpp)
