// A size in bytes is multiplied by `sizeof` again.
//
// fails: cuda-error cudaErrorInvalidValue
#include "validation.h"

int main() {
  const int n = 50;
  const size_t bytes = n * sizeof(int);
  int *counts, last = -1;
  CHECK(cudaMalloc(&counts, bytes));
  CHECK(cudaMemset(counts, 0, bytes * sizeof(int)));
  CHECK(cudaMemcpy(&last, counts + n - 1, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(counts));
  return verdict(last == 0);
}
