// scratch-of-a-pool.cu, corrected as the warning advises.
#include "validation.h"

__global__ void slowStore(int *scratch, int value) {
  *scratch = value;
  stall(50000000);
}

int main() {
  const int count = 12;
  cudaStream_t streams[count];
  for (int i = 0; i < count; ++i)
    CHECK(cudaStreamCreate(&streams[i]));
  int *scratch, *results;
  CHECK(cudaMalloc(&scratch, count * sizeof(int)));
  CHECK(cudaMallocHost(&results, count * sizeof(int)));
  for (int i = 0; i < count; ++i) {
    slowStore<<<1, 1, 0, streams[i]>>>(scratch + i, i);
    CHECK(cudaMemcpyAsync(results + i, scratch + i, sizeof(int),
                          cudaMemcpyDeviceToHost, streams[i]));
  }
  CHECK(cudaDeviceSynchronize());
  bool right = true;
  for (int i = 0; i < count; ++i)
    right = right && results[i] == i;
  CHECK(cudaFreeHost(results));
  CHECK(cudaFree(scratch));
  return verdict(right);
}
