#[=======================================================================[.rst:
CudaMemcheckLint
----------------

Provides the imported program ``CudaMemcheckLint::lint`` and::

  cuda_memcheck_lint(<target> [ALL] [ARGS <option>...])

which adds the target ``<target>-lint``. Building that runs cuda-memcheck-lint,
with the given options, on each C, C++ and CUDA source that ``<target>`` has at
the time of the call, and fails on a finding. A source that was clean is linted
again only when it, a header, its flags or the configuration has changed. With
``ALL``, the target is part of the default build.
#]=======================================================================]

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(CudaMemcheckLint_FOUND FALSE)
  set(CudaMemcheckLint_NOT_FOUND_MESSAGE "CudaMemcheckLint needs CMake 3.20.")
  return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

if(NOT TARGET CudaMemcheckLint::lint)
  # This file lies in <prefix>/lib/cmake/CudaMemcheckLint.
  get_filename_component(_cuda_memcheck_lint
    "${CMAKE_CURRENT_LIST_DIR}/../../../bin/cuda-memcheck-lint" ABSOLUTE)
  add_executable(CudaMemcheckLint::lint IMPORTED GLOBAL)
  set_target_properties(CudaMemcheckLint::lint PROPERTIES
    IMPORTED_LOCATION "${_cuda_memcheck_lint}")
  unset(_cuda_memcheck_lint)
endif()

# Sets <result> to the absolute paths of the sources that <target> compiles.
function(_cuda_memcheck_lint_sources target result)
  get_target_property(sources ${target} SOURCES)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(generated_in ${target} BINARY_DIR)
  set(found "")
  foreach(source IN LISTS sources)
    if(source MATCHES "\\$<")
      if(NOT source MATCHES "^\\$<TARGET_OBJECTS:")
        message(WARNING "cuda_memcheck_lint(${target}): '${source}' is a "
          "generator expression and is not linted.")
      endif()
      continue()
    endif()
    get_filename_component(path "${source}" ABSOLUTE BASE_DIR "${folder}")
    if(NOT EXISTS "${path}")
      get_filename_component(path "${source}" ABSOLUTE BASE_DIR "${generated_in}")
    endif()
    get_source_file_property(language "${path}"
      TARGET_DIRECTORY ${target} LANGUAGE)
    get_source_file_property(not_compiled "${path}"
      TARGET_DIRECTORY ${target} HEADER_FILE_ONLY)
    if(language MATCHES "^(C|CXX|CUDA)$" AND NOT not_compiled)
      list(APPEND found "${path}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES found)
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(cuda_memcheck_lint target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "ALL" "" "ARGS")
  if(ARG_UNPARSED_ARGUMENTS OR NOT TARGET ${target})
    message(FATAL_ERROR
      "Usage: cuda_memcheck_lint(<target> [ALL] [ARGS <option>...])")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "cuda_memcheck_lint needs a compile database, which "
      "only the Ninja and Makefile generators write.")
  endif()
  _cuda_memcheck_lint_sources(${target} sources)
  if(NOT sources)
    message(FATAL_ERROR "cuda_memcheck_lint(${target}): it has no sources.")
  endif()

  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}-lint.dir")
  file(MAKE_DIRECTORY "${folder}")

  # CMake rewrites the database on every run; the copy changes with the flags.
  set(database "${CMAKE_BINARY_DIR}/compile_commands.json")
  set(flags "${folder}/flags.json")
  add_custom_command(OUTPUT "${flags}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${database}" "${flags}"
    DEPENDS "${database}"
    COMMENT "Checking the flags of ${target}"
    VERBATIM)

  set(stamps "")
  foreach(source IN LISTS sources)
    string(SHA1 id "${source}")
    file(RELATIVE_PATH name "${CMAKE_SOURCE_DIR}" "${source}")
    set(stamp "${folder}/${id}.stamp")
    add_custom_command(OUTPUT "${stamp}"
      COMMAND CudaMemcheckLint::lint --quiet -p "${CMAKE_BINARY_DIR}"
        "--stamp=${stamp}" "${source}" ${ARG_ARGS}
      DEPENDS "${source}" "${flags}" $<TARGET_FILE:CudaMemcheckLint::lint>
      DEPFILE "${stamp}.d"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      COMMENT "Linting ${name}"
      VERBATIM)
    list(APPEND stamps "${stamp}")
  endforeach()

  set(all "")
  if(ARG_ALL)
    set(all ALL)
  endif()
  add_custom_target(${target}-lint ${all} DEPENDS ${stamps})

  # These may generate headers that the sources include.
  get_target_property(generators ${target} MANUALLY_ADDED_DEPENDENCIES)
  if(generators)
    add_dependencies(${target}-lint ${generators})
  endif()
endfunction()

cmake_policy(POP)
