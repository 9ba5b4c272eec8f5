#include <cuda_runtime.h>

void fill() {
  int n = 1024;
  float *d;
  cudaMalloc(&d, n);
  d[0] = 1;
  cudaFree(d);
}
