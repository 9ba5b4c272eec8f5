cmake_minimum_required(VERSION 3.20)
set(CMAKE_CUDA_ARCHITECTURES 80)
project(app LANGUAGES CXX CUDA)

add_executable(app main.cu other.cpp)
target_include_directories(app PRIVATE include)
target_compile_options(app PRIVATE
  $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr -Xcompiler=-Wall,-Wextra>)
