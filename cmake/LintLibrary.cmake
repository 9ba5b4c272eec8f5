# Finds LLVM and defines how this project's own targets are compiled.

find_package(LLVM 22.1 QUIET CONFIG HINTS /usr/lib/llvm-22)
if(LLVM_FOUND)
  find_package(Clang CONFIG HINTS ${LLVM_INSTALL_PREFIX})
endif()
if(NOT TARGET clangTidy)
  message(FATAL_ERROR "Building cuda-memcheck-lint needs the development files "
    "of LLVM 22, Clang and clang-tidy. On Debian or Ubuntu:\n"
    "  apt-get install clang-22 llvm-22-dev libclang-22-dev libclang-cpp22-dev\n"
    "If they lie elsewhere, set CMAKE_PREFIX_PATH. docs/install.md has a route "
    "that needs no root.")
endif()

# One search path for built and installed programs. CMake would otherwise pad
# the first with an empty entry, which loads libraries from the current folder.
list(APPEND CMAKE_INSTALL_RPATH ${LLVM_LIBRARY_DIR})
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

option(CUDALINT_STATIC "Link LLVM into the programs, as the wheel does" OFF)
if(CUDALINT_STATIC)
  include(StaticLlvm)
endif()

option(CUDALINT_WERROR "Treat compiler warnings as errors" OFF)
option(CUDALINT_ASSERTIONS "Keep assertions on, whatever the build type" OFF)

add_library(cudalint_options INTERFACE)
target_include_directories(cudalint_options INTERFACE ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(cudalint_options SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_compile_options(cudalint_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers
  # Clang reports a deprecated call inside libstdc++ 12's std::stable_sort.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
  $<$<BOOL:${CUDALINT_WERROR}>:-Werror>
  $<$<BOOL:${CUDALINT_ASSERTIONS}>:-UNDEBUG>
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
target_link_libraries(cudalint_options INTERFACE LLVM)

option(CUDALINT_PRECOMPILE "Precompile LLVM's and Clang's headers" OFF)
if(CUDALINT_PRECOMPILE)
  # Its commands would force LLVM's headers on any file that borrows one, as
  # the tests' files under the build folder do.
  set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
  include(PrecompiledHeaders)
endif()

# add_lint_library(<name> [USES_AST] <source>... [LINK <target>...]) adds
# cudalint_<name>.
function(add_lint_library name)
  cmake_parse_arguments(ARG "USES_AST" "" "LINK" ${ARGN})
  add_library(cudalint_${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(cudalint_${name} PUBLIC cudalint_options ${ARG_LINK})
  if(CUDALINT_PRECOMPILE)
    set(headers cudalint_llvm_headers)
    if(ARG_USES_AST)
      set(headers cudalint_clang_headers)
    endif()
    target_precompile_headers(cudalint_${name} REUSE_FROM ${headers})
  endif()
endfunction()
