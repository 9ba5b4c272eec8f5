// The host passes the name of a `__device__` array to a kernel.
//
// fails: cuda-error cudaErrorIllegalAddress
// requires: pageableMemoryAccess=0
#include "validation.h"

__device__ int table[8];

__global__ void number(int *values) { values[threadIdx.x] = threadIdx.x; }

int main() {
  number<<<1, 8>>>(table);
  CHECK(cudaDeviceSynchronize());
  int seen[8] = {};
  CHECK(cudaMemcpyFromSymbol(seen, table, sizeof seen));
  return verdict(seen[7] == 7);
}
