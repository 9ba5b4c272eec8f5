// Pinned memory goes to `cudaFree`.
//
// fails: cuda-error cudaErrorInvalidValue
#include "validation.h"

int main() {
  int *staging;
  CHECK(cudaMallocHost(&staging, 8 * sizeof(int)));
  staging[7] = 3;
  bool right = staging[7] == 3;
  CHECK(cudaFree(staging));
  return verdict(right);
}
