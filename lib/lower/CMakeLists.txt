add_lint_library(lower
  FunctionLowering.cpp
  Lower.cpp
  LowerCalls.cpp
  LowerControlFlow.cpp
  LowerDeclarations.cpp
  LowerExpressions.cpp
  LowerObjects.cpp
  LowerSource.cpp
  LowerTypes.cpp
  Survey.cpp
  LINK cudalint_ir clang-cpp)
