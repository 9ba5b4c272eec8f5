// event-never-created.cu, corrected as the warning advises.
#include "validation.h"

int main() {
  cudaEvent_t start = nullptr, stop = nullptr;
  float milliseconds = -1;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  CHECK(cudaEventRecord(start));
  CHECK(cudaEventRecord(stop));
  CHECK(cudaEventSynchronize(stop));
  CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
  CHECK(cudaEventDestroy(start));
  CHECK(cudaEventDestroy(stop));
  return verdict(milliseconds >= 0);
}
