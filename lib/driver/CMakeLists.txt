add_lint_library(driver
  Analysis.cpp
  Cache.cpp
  Digest.cpp
  ParseFiles.cpp
  Preambles.cpp
  Programs.cpp
  Settings.cpp
  Shards.cpp
  Workers.cpp
  LINK cudalint_frontend cudalint_tidy cudalint_report clangTidy)
