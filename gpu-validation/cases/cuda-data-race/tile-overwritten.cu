// The next round overwrites a tile that other threads may still read; in a
// single warp, only racecheck notices.
//
// sanitizer: racecheck: Race reported
#include "validation.h"

__global__ void mirrorSum(int *out, int rounds) {
  __shared__ int tile[32];
  int sum = 0;
  for (int round = 0; round < rounds; ++round) {
    tile[threadIdx.x] = round + threadIdx.x;
    __syncthreads();
    sum += tile[31 - threadIdx.x];
  }
  out[threadIdx.x] = sum;
}

int main() {
  int *out, first = 0;
  CHECK(cudaMalloc(&out, 32 * sizeof(int)));
  mirrorSum<<<1, 32>>>(out, 4);
  CHECK(cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(first == 4 * 31 + 6);
}
