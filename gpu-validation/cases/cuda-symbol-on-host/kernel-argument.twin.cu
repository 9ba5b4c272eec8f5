// kernel-argument.cu, corrected as the warning advises.
#include "validation.h"

__device__ int table[8];

__global__ void number(int *values) { values[threadIdx.x] = threadIdx.x; }

int main() {
  int *address;
  CHECK(cudaGetSymbolAddress((void **)&address, table));
  number<<<1, 8>>>(address);
  CHECK(cudaDeviceSynchronize());
  int seen[8] = {};
  CHECK(cudaMemcpyFromSymbol(seen, table, sizeof seen));
  return verdict(seen[7] == 7);
}
