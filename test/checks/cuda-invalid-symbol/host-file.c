// C has only the function that takes an address as it is.
// RUN: %check --without=cuda-memory-leak %s

#include <cuda_runtime.h>

void addressFromElsewhere(const void *symbol, float value) {
  cudaMemcpyToSymbol(symbol, &value, sizeof(float), 0, cudaMemcpyHostToDevice);
}

void buffer(const float *host) {
  float *d;
  cudaMalloc((void **)&d, 4 * sizeof(float));
  cudaMemcpyToSymbol(d, host, 4 * sizeof(float), 0, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} 'd' is a pointer to device memory{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpy(d, host, 4 * sizeof(float), cudaMemcpyHostToDevice);
}
