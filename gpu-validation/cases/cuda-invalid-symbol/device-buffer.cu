// Symbol copies in both directions name a `cudaMalloc` buffer.
//
// fails: cuda-error cudaErrorInvalidSymbol
#include "validation.h"

__global__ void increment(int *values) { ++values[threadIdx.x]; }

int main() {
  int host[4] = {10, 20, 30, 40}, *buffer;
  CHECK(cudaMalloc(&buffer, sizeof host));
  CHECK(cudaMemcpyToSymbol(buffer, host, sizeof host));
  increment<<<1, 4>>>(buffer);
  CHECK(cudaMemcpyFromSymbol(host, buffer, sizeof host));
  CHECK(cudaFree(buffer));
  return verdict(host[0] == 11 && host[3] == 41);
}
