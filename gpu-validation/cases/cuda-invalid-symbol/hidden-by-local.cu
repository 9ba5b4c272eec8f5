// A local of the same name hides the symbol.
//
// fails: cuda-error cudaErrorInvalidSymbol
#include "validation.h"

__constant__ int primes[5];
__device__ int total;

__global__ void add() { atomicAdd(&total, primes[threadIdx.x]); }

int main() {
  const int primes[5] = {2, 3, 5, 7, 11};
  CHECK(cudaMemcpyToSymbol(primes, primes, sizeof primes));
  add<<<1, 5>>>();
  int sum = 0;
  CHECK(cudaMemcpyFromSymbol(&sum, total, sizeof sum));
  return verdict(sum == 28);
}
