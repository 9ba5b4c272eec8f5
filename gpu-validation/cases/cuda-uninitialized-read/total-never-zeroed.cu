// Atomics add to new memory, which happens to hold zero; only initcheck
// notices.
//
// sanitizer: initcheck: Uninitialized __global__ memory read
#include "validation.h"

__global__ void count(int *total) { atomicAdd(total, 1); }

int main() {
  int *total, seen = 0;
  CHECK(cudaMalloc(&total, sizeof(int)));
  count<<<2, 64>>>(total);
  CHECK(cudaMemcpy(&seen, total, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(total));
  return verdict(seen == 128);
}
