add_subdirectory(cuda-memcheck-lint)

option(CUDALINT_BUILD_CLANGD "Build cuda-memcheck-clangd" ON)
if(CUDALINT_BUILD_CLANGD)
  if(NOT TARGET clangdMain)
    message(FATAL_ERROR "This LLVM lacks clangd's libraries. Pass "
      "-DCUDALINT_BUILD_CLANGD=OFF to build without the language server.")
  endif()
  add_subdirectory(cuda-memcheck-clangd)
endif()
