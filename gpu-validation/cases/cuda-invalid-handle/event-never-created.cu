// One of two events is never created.
//
// fails: cuda-error cudaErrorInvalidResourceHandle
#include "validation.h"

int main() {
  cudaEvent_t start = nullptr, stop = nullptr;
  float milliseconds = -1;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventRecord(start));
  CHECK(cudaEventRecord(stop));
  CHECK(cudaEventSynchronize(stop));
  CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
  CHECK(cudaEventDestroy(start));
  CHECK(cudaEventDestroy(stop));
  return verdict(milliseconds >= 0);
}
