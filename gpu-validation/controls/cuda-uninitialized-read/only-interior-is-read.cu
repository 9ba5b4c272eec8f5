// A kernel skips the border, and nothing reads it.
#include "validation.h"

__global__ void markInterior(int *out, int n) {
  int i = threadIdx.x;
  if (i > 0 && i < n - 1)
    out[i] = 7;
}

int main() {
  int values[30], sum = 0, *out;
  CHECK(cudaMalloc(&out, 32 * sizeof(int)));
  markInterior<<<1, 32>>>(out, 32);
  CHECK(cudaMemcpy(values, out + 1, sizeof values, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  for (int i = 0; i < 30; ++i)
    sum += values[i];
  return verdict(sum == 30 * 7);
}
