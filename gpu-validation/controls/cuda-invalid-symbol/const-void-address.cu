// As a `const void *`, the symbol's address selects the C overload, which takes
// it.
#include "validation.h"

__constant__ int limit;

int main() {
  int wanted = 8, seen = 0;
  const void *handle = &limit;
  CHECK(cudaMemcpyToSymbol((const void *)&limit, &wanted, sizeof wanted));
  CHECK(cudaMemcpyFromSymbol(&seen, handle, sizeof seen));
  return verdict(seen == 8);
}
