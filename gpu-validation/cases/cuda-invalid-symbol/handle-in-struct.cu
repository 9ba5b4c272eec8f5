// The symbol's address travels in a `void *` member, which selects the wrong
// overload.
//
// fails: cuda-error cudaErrorInvalidSymbol
#include "validation.h"

__device__ int ticks = 17;

struct Handle {
  void *symbol;
};

static void *resolve(Handle handle) {
  void *address = nullptr;
  CHECK(cudaGetSymbolAddress(&address, handle.symbol));
  return address;
}

int main() {
  int seen = 0;
  CHECK(cudaMemcpy(&seen, resolve(Handle{&ticks}), sizeof seen,
                   cudaMemcpyDeviceToHost));
  return verdict(seen == 17);
}
