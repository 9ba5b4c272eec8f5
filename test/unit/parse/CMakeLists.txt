add_lint_unittest(parse DialectFileSystemTest.cpp ParseTest.cpp
  LINK cudalint_parse)
target_compile_definitions(parse-tests PRIVATE
  CUDALINT_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
