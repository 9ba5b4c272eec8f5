// `cudaMemset` with 1 is meant to set each `int` to 1.
//
// fails: wrong-data
#include "validation.h"

int main() {
  const int n = 32;
  int *weights, last = 0;
  CHECK(cudaMalloc(&weights, n * sizeof(int)));
  CHECK(cudaMemset(weights, 1, n * sizeof(int)));
  CHECK(
      cudaMemcpy(&last, weights + n - 1, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(weights));
  return verdict(last == 1);
}
