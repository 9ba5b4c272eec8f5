add_lint_library(tidy USES_AST Configuration.cpp Emit.cpp Intercept.cpp ParseWatcher.cpp
  LINK cudalint_checks cudalint_lower cudalint_parse cudalint_report)

# Nothing refers to the registration, so an archive would lose it.
add_library(cudalint_tidy_registration OBJECT Module.cpp)
target_link_libraries(cudalint_tidy_registration PUBLIC cudalint_tidy)

# A module must share its copy of LLVM with the clang-tidy that loads it.
if(CUDALINT_STATIC)
  return()
endif()

# clang-tidy's own symbols come from the program that loads the module.
add_library(cuda-memcheck-tidy MODULE)
set_target_properties(cuda-memcheck-tidy PROPERTIES PREFIX "" SUFFIX .so)
target_link_libraries(cuda-memcheck-tidy PRIVATE cudalint_tidy_registration)
install(TARGETS cuda-memcheck-tidy DESTINATION lib)
