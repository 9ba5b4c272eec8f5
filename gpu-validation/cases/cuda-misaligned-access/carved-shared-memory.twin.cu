// carved-shared-memory.cu, corrected as the warning advises.
#include "validation.h"

__global__ void weigh(double *out, int n) {
  extern __shared__ double block[];
  double *weights = block;
  int *counts = (int *)(weights + n);
  counts[threadIdx.x] = 2;
  weights[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = counts[0] * weights[n - 1];
}

int main() {
  const int n = 33;
  double *out, first = 0;
  CHECK(cudaMalloc(&out, n * sizeof(double)));
  weigh<<<1, n, n * (sizeof(int) + sizeof(double))>>>(out, n);
  CHECK(cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(first == 64);
}
