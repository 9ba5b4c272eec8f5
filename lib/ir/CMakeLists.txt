add_lint_library(ir Module.cpp Print.cpp LINK cudalint_support)
