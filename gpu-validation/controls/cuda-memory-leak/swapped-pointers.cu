// Two pointers are overwritten in each round, but only with each other.
#include "validation.h"

__global__ void step(const int *in, int *out) { *out = *in + 1; }

int main() {
  int *now, *next, seen = 0;
  CHECK(cudaMalloc(&now, sizeof(int)));
  CHECK(cudaMalloc(&next, sizeof(int)));
  CHECK(cudaMemset(now, 0, sizeof(int)));
  for (int round = 0; round < 3; ++round) {
    step<<<1, 1>>>(now, next);
    int *old = now;
    now = next;
    next = old;
  }
  CHECK(cudaMemcpy(&seen, now, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(now));
  CHECK(cudaFree(next));
  return verdict(seen == 3);
}
