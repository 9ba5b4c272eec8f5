// `cudaMalloc` gets `(void **)p`, without the `&`.
//
// fails: cuda-error cudaErrorInvalidValue
#include "validation.h"

int main() {
  int *values = nullptr, seen = 0;
  CHECK(cudaMalloc((void **)values, 8 * sizeof(int)));
  CHECK(cudaMemset(values, 0xff, 8 * sizeof(int)));
  CHECK(cudaMemcpy(&seen, values, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verdict(seen == -1);
}
