// An owner is passed by value, so two destructors free its buffer.
//
// fails: cuda-error cudaErrorInvalidValue
#include "validation.h"

struct Counter {
  int *value;
  Counter() {
    CHECK(cudaMalloc(&value, sizeof(int)));
    CHECK(cudaMemset(value, 0, sizeof(int)));
  }
  ~Counter() { CHECK(cudaFree(value)); }
};

static int read(Counter counter) {
  int seen;
  CHECK(cudaMemcpy(&seen, counter.value, sizeof seen, cudaMemcpyDeviceToHost));
  return seen;
}

int main() {
  int seen;
  {
    Counter counter;
    seen = read(counter);
  }
  return verdict(seen == 0);
}
