// Two buffers change places in a loop, and only one is freed.
//
// sanitizer: memcheck: Leaked 4 bytes
#include "validation.h"
#include <utility>

__global__ void next(const int *from, int *to) { *to = *from + 1; }

int main() {
  int *from, *to, result = 0;
  CHECK(cudaMalloc(&from, sizeof(int)));
  CHECK(cudaMalloc(&to, sizeof(int)));
  CHECK(cudaMemset(from, 0, sizeof(int)));
  for (int round = 0; round < 1000; ++round) {
    next<<<1, 1>>>(from, to);
    std::swap(from, to);
  }
  CHECK(cudaMemcpy(&result, from, sizeof result, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(from));
  return verdict(result == 1000);
}
