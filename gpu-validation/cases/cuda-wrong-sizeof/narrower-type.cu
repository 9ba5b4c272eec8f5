// A buffer of `double` is allocated with `sizeof(float)`.
//
// sanitizer: Invalid __global__ write
#include "validation.h"

__global__ void halves(double *out, int n) {
  if (threadIdx.x < n)
    out[threadIdx.x] = 0.5 * threadIdx.x;
}

int main() {
  const int n = 40;
  double *out, second = 0;
  CHECK(cudaMalloc(&out, n * sizeof(float)));
  halves<<<1, 64>>>(out, n);
  CHECK(cudaMemcpy(&second, out + 1, sizeof second, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(second == 0.5);
}
