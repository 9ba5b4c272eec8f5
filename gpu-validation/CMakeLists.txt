# Only gpu-validation/run needs a GPU: select it with `ctest -L gpu`.

find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  return() # test/ has already added a failing test that says so.
endif()

set(checker --checker ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cuda-memcheck-lint)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/bundle)
set(executables --build-dir ${CMAKE_CURRENT_BINARY_DIR}/executables)

function(add_validation_test name)
  add_test(NAME gpu-validation/${name} COMMAND ${Python3_EXECUTABLE} -B
    ${CMAKE_CURRENT_SOURCE_DIR}/validate ${ARGN})
  set_tests_properties(gpu-validation/${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
endfunction()

add_validation_test(coverage check-coverage ${checker})
add_validation_test(page page --verify)
add_validation_test(lint-and-fix prepare ${bundle} ${checker})
add_validation_test(record-is-current check-record --advisory --bundle ${bundle})
add_validation_test(compile-and-link run ${bundle} ${executables} --no-gpu)
add_validation_test(run run ${bundle} ${executables} --require-gpu
  --junit ${CMAKE_CURRENT_BINARY_DIR}/junit.xml
  --results ${CMAKE_CURRENT_BINARY_DIR}/results.json)

# The serial ones use every core themselves.
set_tests_properties(gpu-validation/lint-and-fix PROPERTIES
  FIXTURES_SETUP gpu-bundle RUN_SERIAL ON)
set_tests_properties(gpu-validation/record-is-current PROPERTIES
  FIXTURES_REQUIRED gpu-bundle)
set_tests_properties(gpu-validation/compile-and-link gpu-validation/run PROPERTIES
  FIXTURES_REQUIRED gpu-bundle RUN_SERIAL ON
  SKIP_REGULAR_EXPRESSION "error: nvcc was not found")
set_tests_properties(gpu-validation/run PROPERTIES LABELS gpu)
# Having left out some of its cases, a test does not count as passed.
set_property(TEST gpu-validation/lint-and-fix gpu-validation/run APPEND PROPERTY
  SKIP_REGULAR_EXPRESSION "[^0-9]0 failed, [1-9][0-9]* skipped")
