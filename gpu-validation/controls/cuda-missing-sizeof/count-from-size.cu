// The size has no `sizeof`, because the count is derived from it.
#include "validation.h"

__global__ void fill(double *values, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    values[i] = i;
}

int main() {
  const int n = 4000, count = n / sizeof(double);
  double *values, last = 0;
  CHECK(cudaMalloc(&values, n));
  fill<<<1, 32>>>(values, count);
  CHECK(cudaMemcpy(&last, values + count - 1, sizeof last,
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verdict(last == count - 1);
}
