#include <sizes.h>

__global__ void clear(float *values) {
  values[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}

int main() {
  float *values;
  cudaMalloc(&values, count);
  clear<<<blocksFor(256), 256>>>(values);
  cudaFree(values);
}
