// A kernel has no guard, because its buffer is padded to whole blocks.
#include "validation.h"

__global__ void number(int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = i;
}

int main(int argc, char **) {
  const int n = 999 + argc, blocks = (n + 255) / 256;
  int *out, last = 0;
  CHECK(cudaMalloc(&out, blocks * 256 * sizeof(int)));
  number<<<blocks, 256>>>(out);
  CHECK(cudaMemcpy(&last, out + n - 1, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(last == n - 1);
}
