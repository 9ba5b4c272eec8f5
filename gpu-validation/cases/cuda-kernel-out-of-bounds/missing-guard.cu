// The grid is rounded up, but the kernel has no guard; only compute-sanitizer
// notices.
//
// sanitizer: Invalid __global__ write
#include "validation.h"

__global__ void countDown(int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = n - i;
}

int main() {
  const int n = 1000;
  int *out, last = 0;
  CHECK(cudaMalloc(&out, n * sizeof(int)));
  countDown<<<(n + 255) / 256, 256>>>(out, n);
  CHECK(cudaMemcpy(&last, out + n - 1, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(last == 1);
}
