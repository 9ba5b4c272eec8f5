// A block has 2048 threads, so the kernel never runs.
//
// fails: wrong-data
// sanitizer: Program hit cudaErrorInvalid
#include "validation.h"

__global__ void mark(int *flags, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    flags[i] = 1;
}

int main() {
  const int n = 2048;
  int *flags, last = 0;
  CHECK(cudaMalloc(&flags, n * sizeof(int)));
  CHECK(cudaMemset(flags, 0, n * sizeof(int)));
  mark<<<1, n>>>(flags, n);
  cudaGetLastError(); // Its name depends on the version of CUDA.
  CHECK(cudaMemcpy(&last, flags + n - 1, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(flags));
  return verdict(last == 1);
}
