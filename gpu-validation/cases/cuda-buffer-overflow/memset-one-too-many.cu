// `cudaMemset` covers one element more than was allocated.
//
// fails: cuda-error cudaErrorInvalidValue
#include "validation.h"

int main(int argc, char **) {
  int n = 99 + argc, *counts, last = -1;
  CHECK(cudaMalloc(&counts, n * sizeof(int)));
  CHECK(cudaMemset(counts, 0, (n + 1) * sizeof(int)));
  CHECK(cudaMemcpy(&last, counts + n - 1, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(counts));
  return verdict(last == 0);
}
