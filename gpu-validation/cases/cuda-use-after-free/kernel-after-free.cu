// A kernel writes to a freed buffer; only compute-sanitizer notices.
//
// sanitizer: Invalid __global__ write
#include "validation.h"

__global__ void work(int *scratch, int *out) {
  scratch[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = 2 * threadIdx.x;
}

int main() {
  int *out, *scratch, last = 0;
  CHECK(cudaMalloc(&out, 8 * sizeof(int)));
  CHECK(cudaMalloc(&scratch, 8 * sizeof(int)));
  CHECK(cudaFree(scratch));
  work<<<1, 8>>>(scratch, out);
  CHECK(cudaMemcpy(&last, out + 7, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(last == 14);
}
