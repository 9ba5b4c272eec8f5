// A literal factor and a shift stand in for `sizeof`.
#include "validation.h"

__global__ void mark(int *pixels) {
  pixels[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

int main() {
  const int w = 16, h = 8;
  int seen[w * h] = {}, *pixels;
  CHECK(cudaMalloc(&pixels, w * h * 4));
  mark<<<h, w>>>(pixels);
  CHECK(cudaMemcpy(seen, pixels, (w * h) << 2, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(pixels));
  return verdict(seen[w * h - 1] == 1);
}
