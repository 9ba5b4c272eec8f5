add_lint_library(ir Link.cpp LinkPrograms.cpp LinkSummary.cpp LinkSymbols.cpp
  Module.cpp Print.cpp Serialize.cpp)
