add_lint_unittest(api CatalogTest.cpp LINK cudalint_api)

# For test/api/coverage.test.
add_executable(without-row WithoutRow.cpp)
set_target_properties(without-row PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unittests)
target_link_libraries(without-row PRIVATE cudalint_options cudalint_api)
