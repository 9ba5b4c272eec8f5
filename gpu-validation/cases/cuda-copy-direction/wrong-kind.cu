// A download into pageable memory is labelled host-to-device.
//
// fails: cuda-error cudaErrorInvalidValue
// requires: pageableMemoryAccess=0
#include "validation.h"

__global__ void number(int *values) { values[threadIdx.x] = threadIdx.x; }

int main() {
  int seen[8] = {}, *values;
  CHECK(cudaMalloc(&values, sizeof seen));
  number<<<1, 8>>>(values);
  CHECK(cudaMemcpy(seen, values, sizeof seen, cudaMemcpyHostToDevice));
  CHECK(cudaFree(values));
  return verdict(seen[7] == 7);
}
