// The host reads a `__device__` variable by name, and sees only its host
// shadow.
//
// fails: wrong-data
#include "validation.h"

__device__ int hits;

__global__ void hit() { atomicAdd(&hits, 1); }

int main() {
  hit<<<2, 16>>>();
  CHECK(cudaDeviceSynchronize());
  int seen = hits;
  return verdict(seen == 32);
}
