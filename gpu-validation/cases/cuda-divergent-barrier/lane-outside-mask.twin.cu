// lane-outside-mask.cu, corrected as the warning advises.
#include "validation.h"

__global__ void swapPairs(int *out, unsigned mask) {
  __shared__ int cells[32];
  cells[threadIdx.x] = threadIdx.x;
  __syncwarp(mask);
  out[threadIdx.x] = cells[threadIdx.x ^ 1];
}

int main() {
  int *out, first = 0;
  CHECK(cudaMalloc(&out, 32 * sizeof(int)));
  swapPairs<<<1, 32>>>(out, 0xffffffff);
  CHECK(cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(first == 1);
}
