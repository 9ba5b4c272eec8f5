#include <cuda_runtime.h>

void reserve() {
  int unused; // Clang's own warnings are not shown.
  float *d;
  cudaMalloc(&d, 1024 * sizeof(float));
  cudaFree(d);
}
