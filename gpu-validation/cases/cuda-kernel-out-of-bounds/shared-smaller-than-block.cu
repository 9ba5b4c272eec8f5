// A shared array has 64 elements, and the block 1024 threads.
//
// fails: cuda-error cudaErrorIllegalAddress
// sanitizer: Invalid __shared__ write
#include "validation.h"

__global__ void reverse(int *out) {
  __shared__ int tile[64];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

int main() {
  const int n = 1024;
  int *out, first = 0;
  CHECK(cudaMalloc(&out, n * sizeof(int)));
  reverse<<<1, n>>>(out);
  CHECK(cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(first == n - 1);
}
