// Global and shared memory that nothing has written.
// RUN: %check --advice %s

#include <cstdio>

__global__ void add(float *sum) { atomicAdd(sum, 1.0f); }
void neverZeroed() {
  float *sum, result;
  cudaMalloc(&sum, sizeof(float));
  add<<<1, 32>>>(sum);
  // CHECK: :[[@LINE-1]]:18: warning: the kernel reads 'sum' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
  printf("%f", result);
  cudaFree(sum);
}

__global__ void fill(float *out) { out[threadIdx.x] = 1; }
void wrongBufferFetched() {
  float *used, *spare, result;
  cudaMalloc(&used, 32 * sizeof(float));
  cudaMalloc(&spare, 32 * sizeof(float));
  fill<<<1, 32>>>(used);
  cudaMemcpy(&result, spare, sizeof result, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:23: warning: 'spare' is copied to the host before anything has written it; the host gets leftover data; let a kernel write it first [cuda-uninitialized-read]
  printf("%f", result);
  cudaFree(used);
  cudaFree(spare);
}

__global__ void count(int *out) {
  __shared__ int total;
  atomicAdd(&total, 1);
  // CHECK: :[[@LINE-1]]:13: warning: thread 0 reads 'total' before any thread has written it; shared memory starts with leftover data, so the result is wrong; set it first [cuda-uninitialized-read]
  __syncthreads();
  out[threadIdx.x] = total;
}
void sharedCounter(int *out) { count<<<1, 32>>>(out); }
