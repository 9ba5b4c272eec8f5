// An offset in bytes is added to a `float` pointer.
//
// fails: cuda-error cudaErrorInvalidValue
#include "validation.h"

int main() {
  const int half = 32;
  float upper[half], seen[2 * half], *values;
  for (int i = 0; i < half; ++i)
    upper[i] = i + 1;
  CHECK(cudaMalloc(&values, 2 * half * sizeof(float)));
  CHECK(cudaMemset(values, 0, 2 * half * sizeof(float)));
  CHECK(cudaMemcpy(values + half * sizeof(float), upper, sizeof upper,
                   cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(seen, values, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verdict(seen[2 * half - 1] == half);
}
