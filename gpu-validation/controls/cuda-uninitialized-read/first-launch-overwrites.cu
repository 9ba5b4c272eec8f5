// A kernel adds to new memory, except in its first launch, which overwrites it.
#include "validation.h"

__global__ void accumulate(int *sums, bool isFirst) {
  sums[threadIdx.x] = (isFirst ? 0 : sums[threadIdx.x]) + threadIdx.x;
}

int main() {
  int seen[8], *sums;
  CHECK(cudaMalloc(&sums, sizeof seen));
  for (int round = 0; round < 3; ++round)
    accumulate<<<1, 8>>>(sums, round == 0);
  CHECK(cudaMemcpy(seen, sums, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(sums));
  return verdict(seen[7] == 21);
}
