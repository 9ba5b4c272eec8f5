add_lint_library(lower USES_AST
  Directives.cpp
  FunctionLowering.cpp
  Guesses.cpp
  Lower.cpp
  LowerCalls.cpp
  LowerControlFlow.cpp
  LowerDeclarations.cpp
  LowerExceptions.cpp
  LowerExpressions.cpp
  LowerForwarding.cpp
  LowerGeometry.cpp
  LowerObjects.cpp
  LowerSource.cpp
  LowerStandIns.cpp
  LowerTypes.cpp
  Survey.cpp
  LINK cudalint_ir clang-cpp)
