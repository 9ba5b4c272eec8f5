// The launch names the host array, although its device copy is at hand.
//
// fails: cuda-error cudaErrorIllegalAddress
// requires: pageableMemoryAccess=0
#include "validation.h"

__global__ void negate(int *values) {
  values[threadIdx.x] = -values[threadIdx.x];
}

int main() {
  int h_values[4] = {1, 2, 3, 4}, *d_values;
  CHECK(cudaMalloc(&d_values, sizeof h_values));
  CHECK(
      cudaMemcpy(d_values, h_values, sizeof h_values, cudaMemcpyHostToDevice));
  negate<<<1, 4>>>(h_values);
  CHECK(cudaDeviceSynchronize());
  CHECK(
      cudaMemcpy(h_values, d_values, sizeof h_values, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d_values));
  return verdict(h_values[3] == -4);
}
