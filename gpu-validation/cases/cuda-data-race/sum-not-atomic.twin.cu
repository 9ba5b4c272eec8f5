// sum-not-atomic.cu, corrected as the warning advises.
#include "validation.h"

__global__ void count(int *total) { atomicAdd(total, 1); }

int main() {
  int *total, seen = 0;
  CHECK(cudaMalloc(&total, sizeof(int)));
  CHECK(cudaMemset(total, 0, sizeof(int)));
  count<<<8, 256>>>(total);
  CHECK(cudaMemcpy(&seen, total, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(total));
  return verdict(seen == 8 * 256);
}
