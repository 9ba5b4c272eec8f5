add_lint_library(ir LazyVector.cpp Module.cpp Print.cpp LINK cudalint_support)
