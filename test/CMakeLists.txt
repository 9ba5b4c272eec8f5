# Every lit test, and every folder under unit/, is one CTest test.

find_package(GTest CONFIG)
find_package(Python3 3.9 COMPONENTS Interpreter)
find_program(CUDALINT_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
find_program(CUDALINT_FILECHECK FileCheck HINTS ${LLVM_TOOLS_BINARY_DIR})
if(NOT (GTest_FOUND AND Python3_FOUND AND CUDALINT_LIT AND CUDALINT_FILECHECK))
  set(advice "The tests need GoogleTest, Python 3, lit and FileCheck")
  message(WARNING "${advice}; building without them.")
  # Fails, so that a run without the tests is never taken for a pass.
  add_test(NAME missing-test-tools COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

# add_lint_unittest(<name> <source>... [LINK <target>...]) adds the GoogleTest
# program <name>-tests and the test unit/<name>.
function(add_lint_unittest name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name}-tests ${ARG_UNPARSED_ARGUMENTS})
  set_target_properties(${name}-tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unittests)
  target_link_libraries(${name}-tests PRIVATE
    cudalint_options ${ARG_LINK} GTest::gmock GTest::gtest_main)
  # Optimising the assertion macros would double their compile time.
  target_compile_options(${name}-tests PRIVATE -O0)
  add_test(NAME unit/${name} COMMAND ${name}-tests --gtest_brief=1)
endfunction()

file(GLOB unit_lists CONFIGURE_DEPENDS unit/*/CMakeLists.txt)
foreach(list IN LISTS unit_lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
# Shields the tests' scratch files from this project's own .clang-tidy.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/.clang-tidy "Checks: '-*'\n")

# One at a time, so that CTest can name each test that was skipped, even in part.
file(GLOB_RECURSE cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  *.c *.cpp *.cu *.test)
list(FILTER cases EXCLUDE REGEX "(^|/)(Inputs|support|unit)/")
foreach(case IN LISTS cases)
  add_test(NAME lit/${case} COMMAND ${CUDALINT_LIT} --verbose
    --skip-test-time-recording ${CMAKE_CURRENT_BINARY_DIR}/${case})
  set_tests_properties(lit/${case} PROPERTIES
    SKIP_REGULAR_EXPRESSION "(UNSUPPORTED|PARTIAL): cuda-memcheck-lint ::")
endforeach()
