cmake_minimum_required(VERSION 3.20)
project(sample LANGUAGES C CXX CUDA)

add_library(sample STATIC
  src/as_cuda.cpp src/host.c src/kernels.cu src/plain.cpp)
set_source_files_properties(src/as_cuda.cpp PROPERTIES LANGUAGE CUDA)
set_target_properties(sample PROPERTIES
  CUDA_ARCHITECTURES "75;80" CUDA_SEPARABLE_COMPILATION ON CUDA_STANDARD 17)
target_include_directories(sample PRIVATE
  "public headers" ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
target_include_directories(sample SYSTEM PRIVATE vendor)
target_compile_definitions(sample PRIVATE COUNT=64 "TITLE=\"a b\"")
target_compile_options(sample PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:\
  -Xcompiler=-Wall,-DFROM_HOST -DFIRST=1,SECOND=2 -maxrregcount 32 \
  -Werror cross-execution-space-call -Xcudafe --display_error_number \
  --extended-lambda --default-stream per-thread>")
