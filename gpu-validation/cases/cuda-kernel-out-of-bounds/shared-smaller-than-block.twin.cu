// shared-smaller-than-block.cu, corrected as the warning advises.
#include "validation.h"

__global__ void reverse(int *out) {
  __shared__ int tile[1024];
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
