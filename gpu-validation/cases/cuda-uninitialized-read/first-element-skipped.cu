// The host adds up a result whose first element no thread writes.
//
// fails: wrong-data
// sanitizer: initcheck: Host API memory access error
#include "validation.h"

__global__ void mark(int *out) {
  if (threadIdx.x > 0)
    out[threadIdx.x] = 7;
}

int main() {
  int values[32], sum = 0, *out;
  CHECK(cudaMalloc(&out, sizeof values));
  mark<<<1, 32>>>(out);
  CHECK(cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  for (int i = 0; i < 32; ++i)
    sum += values[i];
  return verdict(sum == 32 * 7);
}
