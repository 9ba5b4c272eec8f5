file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set(embed ${PROJECT_SOURCE_DIR}/cmake/EmbedPages.cmake)
add_custom_command(OUTPUT CheckDocs.inc
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -DOUTPUT=CheckDocs.inc -P ${embed}
  DEPENDS ${pages} ${embed}
  VERBATIM)

# NoLint.cpp needs clangTidy, which is left to the programs: the module must
# use the copy in the clang-tidy that loads it.
add_lint_library(report
  Baseline.cpp
  CheckDocs.cpp
  CheckDocs.inc
  Fingerprint.cpp
  Fixes.cpp
  GitHubFormat.cpp
  GitLabFormat.cpp
  JsonFormat.cpp
  NoLint.cpp
  Patch.cpp
  Report.cpp
  Rewrite.cpp
  SafeWrite.cpp
  SarifFormat.cpp
  Sources.cpp
  TextFormat.cpp
  LINK cudalint_checks cudalint_support clang-cpp)
target_include_directories(cudalint_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_property(SOURCE Report.cpp PROPERTY
  COMPILE_DEFINITIONS CUDALINT_VERSION="${PROJECT_VERSION}")
