// read-by-name.cu, corrected as the warning advises.
#include "validation.h"

__device__ int hits;

__global__ void hit() { atomicAdd(&hits, 1); }

int main() {
  hit<<<2, 16>>>();
  CHECK(cudaDeviceSynchronize());
  int seen;
  CHECK(cudaMemcpyFromSymbol(&seen, hits, sizeof seen));
  return verdict(seen == 32);
}
