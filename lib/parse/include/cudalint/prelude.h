// Included ahead of every CUDA file. Makes Clang see what nvcc sees.

#ifndef CUDALINT_PRELUDE_H
#define CUDALINT_PRELUDE_H
#pragma clang system_header

// CUDA 13.2 and later declare rsqrt with this, to agree with glibc. The first
// releases of Clang 22 skip the header that defines it.
#include <features.h>
#if __GLIBC__ * 100 + __GLIBC_MINOR__ >= 242
#define _NV_RSQRT_SPECIFIER noexcept(true)
#else
#define _NV_RSQRT_SPECIFIER
#endif

#define CUDALINT_IN_CLANG_WRAPPER
#include <cudalint/builtin_variables.h>
#include <cudalint/removed_fields_begin.h>

#include <__clang_cuda_runtime_wrapper.h>

#include <cudalint/removed_fields_end.h>
#undef CUDALINT_IN_CLANG_WRAPPER

// nvcc includes these in every file.
#include <assert.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>

#include <cudalint/host_math.h>
#include <cudalint/intrinsics.h>
#include <cudalint/removed_api.h>

// Clang drops __managed__, and rejects __shared__ variables that nvcc accepts.
#undef __managed__
#define __managed__ __attribute__((device, annotate("cudalint_managed")))
#undef __shared__
#define __shared__ __attribute__((annotate("cudalint_shared")))

// Thrust, CUB and libcu++ must learn that the compiler is Clang before it poses
// as nvcc, or they would use built-ins that only nvcc has.
#if __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#endif

#define __NVCC__ 1
#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#endif
#ifndef __CUDACC_VER_BUILD__
#define __CUDACC_VER_BUILD__ 0
#endif

#endif // CUDALINT_PRELUDE_H
