// `INT_MAX` is cut to its low byte, so the starting minimum is -1.
//
// fails: wrong-data
#include "validation.h"
#include <limits.h>

__global__ void lower(int *minimum) { atomicMin(minimum, 5 + threadIdx.x); }

int main() {
  int *minimum, seen = 0;
  CHECK(cudaMalloc(&minimum, sizeof(int)));
  CHECK(cudaMemset(minimum, INT_MAX, sizeof(int)));
  lower<<<1, 32>>>(minimum);
  CHECK(cudaMemcpy(&seen, minimum, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(minimum));
  return verdict(seen == 5);
}
