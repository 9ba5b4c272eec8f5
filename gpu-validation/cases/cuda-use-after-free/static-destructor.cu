// A global's destructor frees its buffer after the runtime has shut down.
//
// fails: cuda-error cudaErrorCudartUnloading
#include "validation.h"

struct Cache {
  int *slots = nullptr;
  void release() {
    if (slots)
      CHECK(cudaFree(slots));
    slots = nullptr;
  }
  ~Cache() { release(); }
};

Cache cache;

int main() {
  int first = 0;
  CHECK(cudaMalloc(&cache.slots, 16 * sizeof(int)));
  CHECK(cudaMemset(cache.slots, 0xff, 16 * sizeof(int)));
  CHECK(cudaMemcpy(&first, cache.slots, sizeof first, cudaMemcpyDeviceToHost));
  return verdict(first == -1);
}
