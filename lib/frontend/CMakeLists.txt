add_lint_library(frontend
  CommandLine.cpp
  Compiler.cpp
  Database.cpp
  DialectFileSystem.cpp
  ErrorCollector.cpp
  Exclusions.cpp
  HostFlags.cpp
  IncludeScanner.cpp
  JobBuilder.cpp
  LibraryCode.cpp
  NearbyHeaders.cpp
  NvccFlags.cpp
  Observations.cpp
  Parse.cpp
  Paths.cpp
  Preamble.cpp
  Precompile.cpp
  Project.cpp
  Repairs.cpp
  Resources.cpp
  SourceFile.cpp
  Toolkit.cpp
  LINK clang-cpp)
set_property(SOURCE Resources.cpp PROPERTY COMPILE_DEFINITIONS
  CUDALINT_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")

# The injected headers lie at the same place in the build tree as when installed.
set(headers_dir share/cuda-memcheck-lint/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS
  RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/include include/*.h)
foreach(header IN LISTS headers)
  configure_file(include/${header}
    ${PROJECT_BINARY_DIR}/${headers_dir}/${header} COPYONLY)
endforeach()
# The message about a missing toolkit points to this script beside them.
configure_file(${PROJECT_SOURCE_DIR}/scripts/fetch-cuda-headers
  ${PROJECT_BINARY_DIR}/${headers_dir}/../fetch-cuda-headers COPYONLY)
install(DIRECTORY include/ DESTINATION ${headers_dir})
