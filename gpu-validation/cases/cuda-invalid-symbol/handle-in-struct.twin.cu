// handle-in-struct.cu, corrected as the warning advises.
#include "validation.h"

__device__ int ticks = 17;

struct Handle {
  const void *symbol;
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
