// A struct's second member stands for the symbol.
//
// fails: cuda-error cudaErrorInvalidSymbol
#include "validation.h"

struct Tally {
  int even, odd;
};
__device__ Tally tally;

__global__ void classify() {
  atomicAdd(threadIdx.x % 2 ? &tally.odd : &tally.even, 1);
}

int main() {
  classify<<<1, 21>>>();
  int odd = 0;
  CHECK(cudaMemcpyFromSymbol(&odd, tally.odd, sizeof odd, 0,
                             cudaMemcpyDeviceToHost));
  return verdict(odd == 10);
}
