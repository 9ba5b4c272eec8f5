// copy-after-reset.cu, corrected as the warning advises.
#include "validation.h"

__global__ void compute(int *answer) { *answer = 42; }

int main() {
  int *answer, seen = 0;
  CHECK(cudaMalloc(&answer, sizeof(int)));
  compute<<<1, 1>>>(answer);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(&seen, answer, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(answer));
  CHECK(cudaDeviceReset());
  return verdict(seen == 42);
}
