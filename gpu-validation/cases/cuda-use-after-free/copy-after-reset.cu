// A result is fetched after `cudaDeviceReset`.
//
// fails: cuda-error cudaErrorInvalidValue
// requires: pageableMemoryAccess=0
#include "validation.h"

__global__ void compute(int *answer) { *answer = 42; }

int main() {
  int *answer, seen = 0;
  CHECK(cudaMalloc(&answer, sizeof(int)));
  compute<<<1, 1>>>(answer);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaDeviceReset());
  CHECK(cudaMemcpy(&seen, answer, sizeof seen, cudaMemcpyDeviceToHost));
  return verdict(seen == 42);
}
