// `cudaMemcpy` is given the name of a `__constant__` array.
//
// fails: cuda-error cudaErrorInvalidValue
// requires: pageableMemoryAccess=0
#include "validation.h"

__constant__ float taps[4];

int main() {
  float sent[4] = {1, 2, 3, 4}, seen[4] = {};
  CHECK(cudaMemcpy(taps, sent, sizeof sent, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpyFromSymbol(seen, taps, sizeof seen));
  return verdict(seen[3] == 4);
}
