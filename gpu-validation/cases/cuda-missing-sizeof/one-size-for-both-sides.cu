// One variable sizes the host buffer, the device buffer and the copy, so the
// fix goes on its definition.
//
// fails: wrong-data
// sanitizer: Invalid __global__ write
#include "validation.h"

__global__ void ramp(int *out, int n) {
  if (threadIdx.x < n)
    out[threadIdx.x] = 1000 + threadIdx.x;
}

int main() {
  const int n = 120;
  size_t size = n;
  int *host = (int *)malloc(size), *device;
  CHECK(cudaMalloc(&device, size));
  ramp<<<1, 128>>>(device, n);
  CHECK(cudaMemcpy(host, device, size, cudaMemcpyDeviceToHost));
  bool right = host[n - 1] == 1000 + n - 1;
  CHECK(cudaFree(device));
  free(host);
  return verdict(right);
}
