add_lint_library(link Link.cpp Programs.cpp Summary.cpp Symbols.cpp
  LINK cudalint_ir)
