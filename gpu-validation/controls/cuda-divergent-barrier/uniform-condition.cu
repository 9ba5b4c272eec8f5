// A barrier is under a condition, which is the same for all threads of a block.
#include "validation.h"

__global__ void reverseOddBlocks(int *out) {
  __shared__ int tile[64];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  int value = threadIdx.x;
  if (i / 64 % 2 == 1) {
    tile[threadIdx.x] = value;
    __syncthreads();
    value = tile[63 - threadIdx.x];
  }
  out[i] = value;
}

int main() {
  int seen[128], *out;
  CHECK(cudaMalloc(&out, sizeof seen));
  reverseOddBlocks<<<2, 64>>>(out);
  CHECK(cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(seen[0] == 0 && seen[64] == 63);
}
