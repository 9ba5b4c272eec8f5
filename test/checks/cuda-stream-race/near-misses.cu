// Correct code that differs from a fault in one detail.
// RUN: %check %s

namespace compare_and_swap_loop_case {
// The usual atomic maximum of floats starts with a first look, which the exchange checks.
__device__ void atomicMaxOf(float *p, float v) {
  int old = *(int *)p, seen;
  do {
    seen = old;
    old = atomicCAS((int *)p, seen,
                    __float_as_int(fmaxf(v, __int_as_float(seen))));
  } while (old != seen);
}
__global__ void maximum(float *best, const float *in) {
  atomicMaxOf(best, in[threadIdx.x]);
}
void compare_and_swap_loop(float *best, const float *in) {
  cudaStream_t a, b;
  cudaStreamCreate(&a);
  cudaStreamCreate(&b);
  maximum<<<1, 64, 0, a>>>(best, in);
  maximum<<<1, 64, 0, b>>>(best, in + 64);
  float h;
  cudaMemcpy(&h, best, 4, cudaMemcpyDeviceToHost);
  cudaStreamDestroy(a);
  cudaStreamDestroy(b);
}
}

namespace update_under_lock_case {
// Each kernel takes a lock around its update.
__global__ void locked(float *sum, int *lock, float v) {
  while (atomicCAS(lock, 0, 1)) {
  }
  __threadfence();
  *sum += v;
  __threadfence();
  atomicExch(lock, 0);
}
void update_under_lock(float *sum, int *lock) {
  cudaStream_t a, b;
  cudaStreamCreate(&a);
  cudaStreamCreate(&b);
  locked<<<1, 1, 0, a>>>(sum, lock, 1);
  locked<<<1, 1, 0, b>>>(sum, lock, 2);
  float h;
  cudaMemcpy(&h, sum, 4, cudaMemcpyDeviceToHost);
  cudaStreamDestroy(a);
  cudaStreamDestroy(b);
}
}
