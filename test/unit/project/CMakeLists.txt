add_lint_unittest(project ProjectTest.cpp ToolkitTest.cpp LINK cudalint_project)
target_compile_definitions(project-tests PRIVATE
  CUDALINT_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
