// The device functions that nvcc knows and Clang does not. Nothing is compiled,
// so declarations are enough; they are templates so that they give way to any
// that a later Clang or the program itself declares.

#ifndef CUDALINT_INTRINSICS_H
#define CUDALINT_INTRINSICS_H

// Loads and stores with a cache hint.
template <class T> __device__ T __ldca(const T *);
template <class T> __device__ T __ldcg(const T *);
template <class T> __device__ T __ldcs(const T *);
template <class T> __device__ T __ldcv(const T *);
template <class T> __device__ T __ldlu(const T *);
template <class T, class V = T> __device__ void __stcg(T *, V);
template <class T, class V = T> __device__ void __stcs(T *, V);
template <class T, class V = T> __device__ void __stwb(T *, V);
template <class T, class V = T> __device__ void __stwt(T *, V);

// Atomics on vectors and on 16-byte objects.
#define CUDALINT_ATOMICS(Scope)                                                \
  template <int = 0> __device__ float2 atomicAdd##Scope(float2 *, float2);     \
  template <int = 0> __device__ float4 atomicAdd##Scope(float4 *, float4);     \
  template <class T, char (*)[sizeof(T) == 16] = nullptr>                      \
  __device__ T atomicCAS##Scope(T *, T, T);                                    \
  template <class T, char (*)[sizeof(T) == 16] = nullptr>                      \
  __device__ T atomicExch##Scope(T *, T);
CUDALINT_ATOMICS()
CUDALINT_ATOMICS(_block)
CUDALINT_ATOMICS(_system)
#undef CUDALINT_ATOMICS

// Atomics with a memory order and a scope.
enum __cudalint_order {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum __cudalint_scope {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#define CUDALINT_ORDERED(Result, Name)                                         \
  template <class T, class... Rest>                                            \
  __device__ Result __nv_atomic_##Name(T *, Rest...);
#define CUDALINT_ORDERED_UPDATE(Name)                                          \
  CUDALINT_ORDERED(T, fetch##Name)                                             \
  template <class T, class... Rest>                                            \
  __device__ void __nv_atomic##Name(T *, Rest...);
CUDALINT_ORDERED_UPDATE(_add)
CUDALINT_ORDERED_UPDATE(_and)
CUDALINT_ORDERED_UPDATE(_max)
CUDALINT_ORDERED_UPDATE(_min)
CUDALINT_ORDERED_UPDATE(_or)
CUDALINT_ORDERED_UPDATE(_sub)
CUDALINT_ORDERED_UPDATE(_xor)
CUDALINT_ORDERED(bool, compare_exchange)
CUDALINT_ORDERED(bool, compare_exchange_n)
CUDALINT_ORDERED(void, exchange)
CUDALINT_ORDERED(T, exchange_n)
CUDALINT_ORDERED(void, load)
CUDALINT_ORDERED(T, load_n)
CUDALINT_ORDERED(void, store)
CUDALINT_ORDERED(void, store_n)
#undef CUDALINT_ORDERED_UPDATE
#undef CUDALINT_ORDERED
template <int = 0> __device__ void __nv_atomic_thread_fence(int, int = 0);

// Arithmetic on pairs of floats.
#define CUDALINT_PAIRED(Rounding)                                              \
  template <int = 0> __device__ float2 __fadd2##Rounding(float2, float2);      \
  template <int = 0> __device__ float2 __fmul2##Rounding(float2, float2);      \
  template <int = 0>                                                           \
  __device__ float2 __ffma2##Rounding(float2, float2, float2);
CUDALINT_PAIRED(_rd)
CUDALINT_PAIRED(_rn)
CUDALINT_PAIRED(_ru)
CUDALINT_PAIRED(_rz)
#undef CUDALINT_PAIRED

template <int = 0> __device__ void *__nv_aligned_device_malloc(size_t, size_t);

// Older functions, which CUDA 12 and 13 removed.
template <int = 0> __device__ cudaError_t cudaDeviceSynchronize();
template <int = 0> __device__ float saturate(float);
template <int = 0> __device__ int mul24(int, int);
template <int = 0> __device__ unsigned umul24(unsigned, unsigned);
template <int = 0> __device__ int float_as_int(float);
template <int = 0> __device__ float int_as_float(int);

// Clang's lambdas need no special treatment, so none counts as extended.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false

#endif // CUDALINT_INTRINSICS_H
