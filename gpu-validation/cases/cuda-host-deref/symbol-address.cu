// The host reads through the address from `cudaGetSymbolAddress`.
//
// fails: signal SIGSEGV
#include "validation.h"

__device__ int visits;

__global__ void visit() { atomicAdd(&visits, 1); }

int main() {
  int *address;
  CHECK(cudaGetSymbolAddress((void **)&address, visits));
  visit<<<2, 16>>>();
  CHECK(cudaDeviceSynchronize());
  int seen = *address;
  return verdict(seen == 32);
}
