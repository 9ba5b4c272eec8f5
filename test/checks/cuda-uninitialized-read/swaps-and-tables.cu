// A compare-and-swap and an update by cuBLAS read the old value, and a library
// follows the pointers of a table whether or not anyone looks at the result.
// RUN: %check %s

#include <cublas_v2.h>

__global__ void raise_to(const int *values, int *largest) {
  int seen = *largest, assumed;
  do {
    assumed = seen;
    seen = atomicCAS(largest, assumed, max(assumed, values[threadIdx.x]));
  } while (seen != assumed);
}
__global__ void replace(int *place) { atomicExch(place, 7); }

static int fetch(int *device) {
  int host;
  cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(device);
  return host;
}

int compared_and_swapped(const int *values) {
  int *largest;
  cudaMalloc(&largest, sizeof(int));
  raise_to<<<1, 64>>>(values, largest);
  // CHECK: :[[@LINE-1]]:31: warning: the kernel reads 'largest' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  return fetch(largest);
}

int exchanged_first(const int *values) {
  int *largest;
  cudaMalloc(&largest, sizeof(int));
  replace<<<1, 1>>>(largest);
  raise_to<<<1, 64>>>(values, largest);
  return fetch(largest);
}

void table_is_never_uploaded(cublasHandle_t handle, float **a, float **c) {
  const float one = 1;
  float **b;
  cudaMalloc(&b, 4 * sizeof(float *));
  cublasSgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 2, b, 2, &one, c, 2, 4);
  // CHECK: :[[@LINE-1]]:77: warning: cublasSgemmBatched reads 'b' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  cudaFree(b);
}

float updated_by_axpy(cublasHandle_t handle, const float *x) {
  const float one = 1;
  float *y, first;
  cudaMalloc(&y, 64 * sizeof(float));
  cublasSaxpy(handle, 64, &one, x, 1, y, 1);
  // CHECK: :[[@LINE-1]]:39: warning: cublasSaxpy reads 'y' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  cudaMemcpy(&first, y, sizeof first, cudaMemcpyDeviceToHost);
  cudaFree(y);
  return first;
}
