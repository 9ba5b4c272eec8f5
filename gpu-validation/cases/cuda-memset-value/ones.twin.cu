// ones.cu, corrected as the warning advises.
#include "validation.h"

__global__ void setToOne(int *values) { values[threadIdx.x] = 1; }

int main() {
  const int n = 32;
  int *weights, last = 0;
  CHECK(cudaMalloc(&weights, n * sizeof(int)));
  setToOne<<<1, n>>>(weights);
  CHECK(
      cudaMemcpy(&last, weights + n - 1, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(weights));
  return verdict(last == 1);
}
