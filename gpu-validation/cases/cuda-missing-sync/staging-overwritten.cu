// The host refills a pinned buffer before its upload has run.
//
// fails: wrong-data
#include "validation.h"

__global__ void delay() {
  stall(500000000);
}

int main() {
  const int count = 1 << 18;
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  int *staging, *device, seen = 0;
  CHECK(cudaMallocHost(&staging, count * sizeof(int)));
  CHECK(cudaMalloc(&device, count * sizeof(int)));
  for (int i = 0; i < count; ++i)
    staging[i] = 1;
  delay<<<1, 1, 0, stream>>>();
  CHECK(cudaMemcpyAsync(device, staging, count * sizeof(int),
                        cudaMemcpyHostToDevice, stream));
  staging[0] = 2;
  CHECK(cudaMemcpy(&seen, device, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(device));
  CHECK(cudaFreeHost(staging));
  return verdict(seen == 1);
}
