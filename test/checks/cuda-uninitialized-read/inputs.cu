// An input that was never uploaded, for a library or deep within a kernel.
// RUN: %check --advice %s

#include <cstdio>
#include <cublas_v2.h>

void sumOfNothing(cublasHandle_t handle, int n) {
  float *values, sum;
  cudaMalloc(&values, n * sizeof(float));
  cublasSasum(handle, n, values, 1, &sum);
  // CHECK: :[[@LINE-1]]:26: warning: cublasSasum reads 'values' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  printf("%f", sum);
  cudaFree(values);
}

void onlyTimed(cublasHandle_t handle, int n) {
  float *x, *y;
  const float factor = 2;
  cudaMalloc(&x, n * sizeof(float));
  cudaMalloc(&y, n * sizeof(float));
  cublasSaxpy(handle, n, &factor, x, 1, y, 1);
  cudaFree(x);
  cudaFree(y);
}

void transposed(cublasHandle_t handle, const float *a, float *result, int n) {
  float *out;
  const float one = 1, zero = 0;
  cudaMalloc(&out, n * n * sizeof(float));
  cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, n, n, &one, a, n, &zero, out, n, out, n);
  cudaMemcpy(result, out, n * n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(out);
}

__global__ void weigh(const float *weights, float *out, int rounds, int mode) {
  __shared__ float sums[64];
  sums[threadIdx.x] = 0;
  if (mode == 3)
    out[threadIdx.x] = 0;
  for (int round = 0; round < rounds; ++round) {
    __syncthreads();
    sums[threadIdx.x] += weights[threadIdx.x];
  }
  out[threadIdx.x] = sums[threadIdx.x];
}

void weightsAreMissing(float *result, int rounds, int mode) {
  float *weights, *out;
  cudaMalloc(&weights, 64 * sizeof(float));
  cudaMalloc(&out, 64 * sizeof(float));
  weigh<<<1, 64>>>(weights, out, rounds, mode);
  // CHECK: :[[@LINE-1]]:20: warning: the kernel reads 'weights' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  cudaMemcpy(result, out, 64 * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(weights);
  cudaFree(out);
}

void addsToNothing(cublasHandle_t handle, const float *a, float *result, int n) {
  float *c, one = 1;
  cudaMalloc(&c, n * n * sizeof(float));
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, a, n, &one, c, n);
  // CHECK: :[[@LINE-1]]:82: warning: cublasSgemm reads 'c' before anything has written it{{.*}} [cuda-uninitialized-read]
  cudaMemcpy(result, c, n * n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(c);
}
