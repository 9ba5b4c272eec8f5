// A sum whose first term is already in bytes.
#include "validation.h"

__global__ void fillPayload(int *packet, int headerBytes) {
  int *payload = (int *)((char *)packet + headerBytes);
  payload[threadIdx.x] = threadIdx.x;
}

int main() {
  const int headerBytes = 16, n = 20;
  int *packet, last = 0;
  CHECK(cudaMalloc(&packet, headerBytes + n * sizeof(int)));
  fillPayload<<<1, n>>>(packet, headerBytes);
  CHECK(cudaMemcpy(&last, (char *)(packet + n - 1) + headerBytes, sizeof last,
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(packet));
  return verdict(last == n - 1);
}
