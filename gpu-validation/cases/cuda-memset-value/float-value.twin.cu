// float-value.cu, corrected as the warning advises.
#include "validation.h"

__global__ void setAll(float *values, float value) {
  values[threadIdx.x] = value;
}

int main() {
  const int n = 16;
  float *levels, first = 0;
  CHECK(cudaMalloc(&levels, n * sizeof(float)));
  setAll<<<1, n>>>(levels, 2.5f);
  CHECK(cudaMemcpy(&first, levels, sizeof first, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(levels));
  return verdict(first == 2.5f);
}
