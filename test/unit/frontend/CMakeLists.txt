add_lint_unittest(frontend
  DialectFileSystemTest.cpp
  FlagsTest.cpp
  ParseTest.cpp
  ProjectTest.cpp
  ToolkitTest.cpp
  LINK cudalint_frontend)
target_compile_definitions(frontend-tests PRIVATE
  CUDALINT_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
