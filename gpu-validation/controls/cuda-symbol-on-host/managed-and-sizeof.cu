// The host names a `__managed__` variable, and takes the size of a `__device__`
// one.
//
// requires: managedMemory=1
#include "validation.h"

__managed__ int total;
__device__ int parts[4] = {1, 2, 3, 4};

__global__ void add() { atomicAdd(&total, parts[threadIdx.x]); }

int main() {
  total = 100;
  add<<<1, sizeof parts / sizeof parts[0]>>>();
  CHECK(cudaDeviceSynchronize());
  return verdict(total == 110);
}
