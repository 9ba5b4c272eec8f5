// Writes the fence posts of a grid, one more than its cells.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>

__global__ void posts(double *at, int cells) {
  if (threadIdx.x <= cells) at[threadIdx.x] = 0.5 * threadIdx.x;
}

int main() {
  const int cells = 100;
  double *at, last = 0;
  cudaMalloc(&at, cells + 1 * sizeof(double));
  posts<<<1, 128>>>(at, cells);
  cudaMemcpy(&last, at + cells, sizeof last, cudaMemcpyDeviceToHost);
  bool ok = last == 50.0;
  cudaFree(at);
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
