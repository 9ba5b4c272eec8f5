// symbol-address.cu, corrected as the warning advises.
#include "validation.h"

__device__ int visits;

__global__ void visit() { atomicAdd(&visits, 1); }

int main() {
  int *address;
  CHECK(cudaGetSymbolAddress((void **)&address, visits));
  visit<<<2, 16>>>();
  CHECK(cudaDeviceSynchronize());
  int seen;
  CHECK(cudaMemcpy(&seen, address, sizeof seen, cudaMemcpyDeviceToHost));
  return verdict(seen == 32);
}
