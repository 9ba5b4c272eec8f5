// `&pointer` is the source on purpose: the pointer itself goes to the device.
#include "validation.h"

__global__ void follow(int **slot) { **slot = 6; }

int main() {
  int **slot, *value, seen = 0;
  CHECK(cudaMalloc(&slot, sizeof(int *)));
  CHECK(cudaMalloc(&value, sizeof(int)));
  CHECK(cudaMemcpy(slot, &value, sizeof value, cudaMemcpyHostToDevice));
  follow<<<1, 1>>>(slot);
  CHECK(cudaMemcpy(&seen, value, sizeof seen, cudaMemcpyDefault));
  CHECK(cudaFree(value));
  CHECK(cudaFree(slot));
  return verdict(seen == 6);
}
