// int-max.cu, corrected as the warning advises.
#include "validation.h"
#include <limits.h>

__global__ void lower(int *minimum) { atomicMin(minimum, 5 + threadIdx.x); }

int main() {
  int *minimum, seen = 0;
  CHECK(cudaMalloc(&minimum, sizeof(int)));
  const int start = INT_MAX;
  CHECK(cudaMemcpy(minimum, &start, sizeof start, cudaMemcpyHostToDevice));
  lower<<<1, 32>>>(minimum);
  CHECK(cudaMemcpy(&seen, minimum, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(minimum));
  return verdict(seen == 5);
}
