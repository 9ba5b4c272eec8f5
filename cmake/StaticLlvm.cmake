# Makes programs that need no shared library but glibc, and no Clang beside them.

find_library(CUDALINT_ZLIB libz.a REQUIRED HINTS ${LLVM_LIBRARY_DIR})
find_library(CUDALINT_ZSTD libzstd.a REQUIRED HINTS ${LLVM_LIBRARY_DIR})

# LLVM's own targets ask for its two shared libraries. A linker script that
# lists the archives takes their place, and spares us from ordering them.
file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
list(APPEND archives ${CUDALINT_ZLIB} ${CUDALINT_ZSTD})
list(JOIN archives "\"\n\"" archives)
set(script ${PROJECT_BINARY_DIR}/static-llvm.ld)
file(CONFIGURE OUTPUT ${script}
  CONTENT "GROUP(\"${archives}\" -lpthread -ldl -lrt)\n")
foreach(library LLVM clang-cpp)
  get_target_property(configurations ${library} IMPORTED_CONFIGURATIONS)
  foreach(configuration IN LISTS configurations)
    set_property(TARGET ${library}
      PROPERTY IMPORTED_LOCATION_${configuration} ${script})
  endforeach()
  set_property(TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES "")
endforeach()

set(CMAKE_SKIP_RPATH ON)
# Without a build ID, the cache would hash the whole program on every run.
add_link_options(-static-libstdc++ -static-libgcc
  LINKER:--gc-sections LINKER:--build-id)

# OpenMP's header is a link into a package that is not bundled.
set(clang_dir clang/${LLVM_VERSION_MAJOR})
file(COPY ${LLVM_LIBRARY_DIR}/${clang_dir}/include
  DESTINATION ${PROJECT_BINARY_DIR}/share/cuda-memcheck-lint/lib/${clang_dir}
  PATTERN omp.h EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/cuda-memcheck-lint/lib
  DESTINATION share/cuda-memcheck-lint)
