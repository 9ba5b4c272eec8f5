// `&pointer` stands for the device buffer.
//
// fails: cuda-error cudaErrorInvalidValue
// requires: pageableMemoryAccess=0
#include "validation.h"

int main() {
  double sent = 2.5, seen = 0, *value;
  CHECK(cudaMalloc(&value, sizeof(double)));
  CHECK(cudaMemcpy(&value, &sent, sizeof sent, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(&seen, value, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(value));
  return verdict(seen == 2.5);
}
