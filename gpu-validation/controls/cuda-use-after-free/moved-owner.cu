// An owner is moved, so one of its two destructors frees a null pointer.
#include "validation.h"

struct Owner {
  int *value;
  Owner() { CHECK(cudaMalloc(&value, sizeof(int))); }
  Owner(Owner &&other) : value(other.value) { other.value = nullptr; }
  ~Owner() { CHECK(cudaFree(value)); }
};

int main() {
  int seen = 0;
  {
    Owner first;
    CHECK(cudaMemset(first.value, 0xff, sizeof(int)));
    Owner second(static_cast<Owner &&>(first));
    CHECK(cudaMemcpy(&seen, second.value, sizeof seen, cudaMemcpyDeviceToHost));
  }
  return verdict(seen == -1);
}
