// The copy is larger than the `__constant__` array.
//
// fails: cuda-error cudaErrorInvalidValue
#include "validation.h"

__constant__ float weights[8];

int main() {
  float host[16], seen[8];
  for (int i = 0; i < 16; ++i)
    host[i] = i;
  CHECK(cudaMemcpyToSymbol(weights, host, sizeof host));
  CHECK(cudaMemcpyFromSymbol(seen, weights, sizeof seen));
  return verdict(seen[7] == 7);
}
