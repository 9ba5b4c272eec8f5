// A stream is used while it is null, which is the default stream, and again
// after it is destroyed and created anew.
#include "validation.h"

__global__ void increment(int *count) { ++*count; }

int main() {
  int *count, seen = 0;
  cudaStream_t stream = nullptr;
  CHECK(cudaMalloc(&count, sizeof(int)));
  CHECK(cudaMemsetAsync(count, 0, sizeof(int), stream));
  for (int round = 0; round < 2; ++round) {
    CHECK(cudaStreamCreate(&stream));
    increment<<<1, 1, 0, stream>>>(count);
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaStreamDestroy(stream));
  }
  CHECK(cudaMemcpy(&seen, count, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(count));
  return verdict(seen == 2);
}
