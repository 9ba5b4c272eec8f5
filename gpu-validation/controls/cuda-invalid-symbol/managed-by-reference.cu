// A `__managed__` variable reaches the copy through a reference parameter.
//
// requires: managedMemory=1
#include "validation.h"

__managed__ int budget;

template <class T> void store(T &symbol, T value) {
  CHECK(cudaMemcpyToSymbol(symbol, &value, sizeof value));
}

int main() {
  store(budget, 12);
  CHECK(cudaDeviceSynchronize());
  return verdict(budget == 12);
}
