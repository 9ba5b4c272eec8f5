# The CMake package, the manual and the archives. Programs find what they need
# relative to themselves, so the layout under the prefix is fixed, and the
# build tree has the same one.

include(CMakePackageConfigHelpers)

set(package_dir lib/cmake/CudaMemcheckLint)
configure_file(cmake/package/CudaMemcheckLintConfig.cmake
  ${package_dir}/CudaMemcheckLintConfig.cmake COPYONLY)
write_basic_package_version_file(
  ${package_dir}/CudaMemcheckLintConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(DIRECTORY ${PROJECT_BINARY_DIR}/${package_dir}/
  DESTINATION ${package_dir})

configure_file(docs/cuda-memcheck-lint.1.in
  share/man/man1/cuda-memcheck-lint.1 @ONLY)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/man DESTINATION share)
install(FILES README.md DESTINATION share/doc/cuda-memcheck-lint)
install(DIRECTORY docs DESTINATION share/doc/cuda-memcheck-lint
  FILES_MATCHING PATTERN *.md)
install(PROGRAMS scripts/fetch-cuda-headers
  DESTINATION share/cuda-memcheck-lint)

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  set(CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The cuda-memcheck-lint project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Static checker for misuse of CUDA memory")
set(CPACK_PACKAGE_DESCRIPTION
  "Finds and fixes mistakes with CUDA memory without a GPU: on the command
line, as a clang-tidy module and in the editor through clangd.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Every parse reads Clang's own headers and those of the C++ library. libLLVM is
# reached through a link that dpkg-shlibdeps does not trace to its package.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  libclang-common-${LLVM_VERSION_MAJOR}-dev
  libllvm${LLVM_VERSION_MAJOR}
  "g++ | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-tidy-${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nvidia-cuda-dev, python3-pip")
include(CPack)
