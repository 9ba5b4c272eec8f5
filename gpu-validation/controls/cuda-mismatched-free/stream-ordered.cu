// `cudaFree` and `cudaFreeAsync` each accept the other's memory.
//
// requires: memoryPoolsSupported=1
#include "validation.h"

int main() {
  int *pooled, *plain, seen = 0;
  CHECK(cudaMallocAsync(&pooled, sizeof(int), 0));
  CHECK(cudaMalloc(&plain, sizeof(int)));
  CHECK(cudaMemsetAsync(pooled, 0xff, sizeof(int), 0));
  CHECK(cudaMemcpy(&seen, pooled, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(pooled));
  CHECK(cudaFreeAsync(plain, 0));
  return verdict(seen == -1);
}
