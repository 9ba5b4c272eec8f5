add_lint_library(driver
  AnalyseFile.cpp
  Analysis.cpp
  FileResult.cpp
  Settings.cpp
  Workers.cpp
  LINK cudalint_frontend cudalint_tidy cudalint_report clangTidy)
