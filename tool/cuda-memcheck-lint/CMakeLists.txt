add_executable(cuda-memcheck-lint
  CommandLine.cpp
  Lint.cpp
  Main.cpp
  Project.cpp
  Queries.cpp)
target_link_libraries(cuda-memcheck-lint PRIVATE cudalint_driver)
install(TARGETS cuda-memcheck-lint DESTINATION bin)
