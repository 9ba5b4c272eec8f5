// A first element and a first member share the symbol's address.
#include "validation.h"

struct Range {
  int low, high;
};
__device__ Range range;
__device__ int table[4] = {6, 7, 8, 9};

int main() {
  int first = 0;
  Range seen = {};
  CHECK(cudaMemcpyFromSymbol(&first, table[0], sizeof first));
  CHECK(cudaMemcpyToSymbol(range.low, &first, sizeof first));
  CHECK(cudaMemcpyFromSymbol(&seen, range, sizeof seen));
  return verdict(seen.low == 6);
}
