// The grid is rounded down, but a grid-stride loop takes the rest.
#include "validation.h"

__global__ void mark(int *flags, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (; i < n; i += gridDim.x * blockDim.x)
    flags[i] = 1;
}

int main() {
  const int n = 1000;
  int *flags, last = 0;
  CHECK(cudaMalloc(&flags, n * sizeof(int)));
  CHECK(cudaMemset(flags, 0, n * sizeof(int)));
  mark<<<n / 256, 256>>>(flags, n);
  CHECK(cudaMemcpy(&last, flags + n - 1, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(flags));
  return verdict(last == 1);
}
