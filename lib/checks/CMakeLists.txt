set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Checks.def)
file(STRINGS Checks.def checks REGEX "^CHECK")
list(TRANSFORM checks REPLACE "^CHECK.([A-Za-z]+),.*" "\\1.cpp")

add_lint_library(checks
  ${checks}
  Alternatives.cpp
  Blame.cpp
  Checks.cpp
  Context.cpp
  ElementCounts.cpp
  PitchedSteps.cpp
  Report.cpp
  Threads.cpp
  LINK cudalint_fixes)
