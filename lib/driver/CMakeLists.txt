add_lint_library(driver
  Analysis.cpp
  BuildIdentity.cpp
  Cache.cpp
  Causes.cpp
  ParseFiles.cpp
  Preambles.cpp
  Programs.cpp
  Settings.cpp
  Shards.cpp
  Workers.cpp
  LINK cudalint_link cudalint_parse cudalint_tidy cudalint_report clangTidy)
