add_lint_library(parse USES_AST
  Compiler.cpp
  Cures.cpp
  DialectFileSystem.cpp
  ErrorCollector.cpp
  HostCompiler.cpp
  LibraryCode.cpp
  Losses.cpp
  MacroUses.cpp
  NameUses.cpp
  Observations.cpp
  Parse.cpp
  Preamble.cpp
  Precompile.cpp
  RawTokens.cpp
  Repairs.cpp
  Snippets.cpp
  StandIns.cpp
  SwitchedOff.cpp
  LINK cudalint_project)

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
