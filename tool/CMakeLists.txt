add_subdirectory(cuda-memcheck-lint)
add_subdirectory(cuda-memcheck-clangd)
