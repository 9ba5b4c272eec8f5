// threadIdx and its kin with the types that nvcc gives them. Takes the place of
// Clang's header, whose types cannot be copied or passed as a uint3.

#ifndef __CUDA_BUILTIN_VARS_H
#define __CUDA_BUILTIN_VARS_H

struct uint3;
struct dim3;

// Clang's runtime wrapper defines the members of its own types regardless.
#define CUDALINT_BUILTIN(Type, Name)                                           \
  extern const __attribute__((device)) Type Name;                              \
  struct __cuda_builtin_##Name##_t {                                           \
    unsigned x, y, z;                                                          \
    __attribute__((device)) operator dim3() const;                             \
    __attribute__((device)) operator uint3() const;                            \
  };
CUDALINT_BUILTIN(uint3, threadIdx)
CUDALINT_BUILTIN(uint3, blockIdx)
CUDALINT_BUILTIN(dim3, blockDim)
CUDALINT_BUILTIN(dim3, gridDim)
#undef CUDALINT_BUILTIN

__attribute__((device)) const int warpSize = 32;

#endif // __CUDA_BUILTIN_VARS_H
