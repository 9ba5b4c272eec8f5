// In `cells + 1 * sizeof(double)` the factor scales the 1 alone.
//
// fails: cuda-error cudaErrorInvalidValue
// sanitizer: Invalid __global__ write
#include "validation.h"

__global__ void posts(double *at, int cells) {
  if (threadIdx.x <= cells)
    at[threadIdx.x] = 0.5 * threadIdx.x;
}

int main() {
  const int cells = 100;
  double *at, last = 0;
  CHECK(cudaMalloc(&at, cells + 1 * sizeof(double)));
  posts<<<1, 128>>>(at, cells);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(&last, at + cells, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(at));
  return verdict(last == 50);
}
