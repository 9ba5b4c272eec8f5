// never-allocated.cu, corrected as the warning advises.
#include "validation.h"

__global__ void split(int *low, int *high) {
  *low = 1;
  *high = 2;
}

int main() {
  int *low = nullptr, *high = nullptr, seen = 0;
  CHECK(cudaMalloc(&low, sizeof(int)));
  CHECK(cudaMalloc(&high, sizeof(int)));
  split<<<1, 1>>>(low, high);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(&seen, low, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(low));
  CHECK(cudaFree(high));
  return verdict(seen == 1);
}
