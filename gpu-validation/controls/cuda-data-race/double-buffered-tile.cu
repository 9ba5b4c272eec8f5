// One barrier in each round is enough, because two tiles take turns.
#include "validation.h"

__global__ void mirrorSum(int *out, int rounds) {
  __shared__ int tiles[2][128];
  int sum = 0;
  for (int round = 0; round < rounds; ++round) {
    tiles[round % 2][threadIdx.x] = round + threadIdx.x;
    __syncthreads();
    sum += tiles[round % 2][127 - threadIdx.x];
  }
  out[threadIdx.x] = sum;
}

int main() {
  int *out, first = 0;
  CHECK(cudaMalloc(&out, 128 * sizeof(int)));
  mirrorSum<<<1, 128>>>(out, 4);
  CHECK(cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(first == 4 * 127 + 6);
}
