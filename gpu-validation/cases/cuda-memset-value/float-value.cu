// `cudaMemsetAsync` is given a floating-point value.
//
// fails: wrong-data
#include "validation.h"

int main() {
  const int n = 16;
  float *levels, first = 0;
  CHECK(cudaMalloc(&levels, n * sizeof(float)));
  CHECK(cudaMemsetAsync(levels, 2.5f, n * sizeof(float), 0));
  CHECK(cudaMemcpy(&first, levels, sizeof first, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(levels));
  return verdict(first == 2.5f);
}
