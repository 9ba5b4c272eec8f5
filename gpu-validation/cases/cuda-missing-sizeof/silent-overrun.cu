// A kernel overruns a buffer allocated by count; only compute-sanitizer
// notices.
//
// sanitizer: Invalid __global__ write
#include "validation.h"

__global__ void squares(float *out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    out[i] = float(i) * i;
}

int main(int argc, char **argv) {
  int count = argc > 1 ? atoi(argv[1]) : 100;
  float *out, fourth = 0;
  CHECK(cudaMalloc((void **)&out, count));
  squares<<<(count + 63) / 64, 64>>>(out, count);
  CHECK(cudaMemcpy(&fourth, out + 3, sizeof fourth, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(fourth == 9);
}
