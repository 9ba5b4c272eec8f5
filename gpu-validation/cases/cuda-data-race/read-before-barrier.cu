// The first warp reads what the last one, which is slower, has yet to write.
//
// fails: wrong-data
// sanitizer: racecheck: Race reported
#include "validation.h"

__device__ int slowly(int value) {
  stall(10000 * value);
  return value;
}

__global__ void reverse(int *out) {
  __shared__ int tile[128];
  tile[threadIdx.x] = 0;
  __syncthreads();
  tile[threadIdx.x] += slowly(threadIdx.x);
  out[threadIdx.x] = tile[127 - threadIdx.x];
}

int main() {
  int *out, first = 0;
  CHECK(cudaMalloc(&out, 128 * sizeof(int)));
  reverse<<<1, 128>>>(out);
  CHECK(cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(first == 127);
}
