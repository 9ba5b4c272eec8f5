add_lint_library(units
  Evidence.cpp
  Gatherer.cpp
  Pitches.cpp
  Sizeofs.cpp
  Sizes.cpp
  Units.cpp
  LINK cudalint_models)
