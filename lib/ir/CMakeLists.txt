add_lint_library(ir Module.cpp Print.cpp Serialize.cpp)
