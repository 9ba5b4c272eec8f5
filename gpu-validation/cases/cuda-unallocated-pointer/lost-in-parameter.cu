// A helper allocates into its own copy of the pointer.
//
// fails: cuda-error cudaErrorInvalidValue
#include "validation.h"

static void allocate(float *buffer, int count) {
  CHECK(cudaMalloc(&buffer, count * sizeof(float)));
}

int main() {
  float sent[4] = {1, 2, 3, 4}, seen[4] = {}, *buffer = nullptr;
  allocate(buffer, 4);
  CHECK(cudaMemcpy(buffer, sent, sizeof sent, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(seen, buffer, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(buffer));
  return verdict(seen[3] == 4);
}
