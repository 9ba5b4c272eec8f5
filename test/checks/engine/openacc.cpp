// The body of an offloaded region is device code, whether or not the compiler
// is told to read the pragma.
// RUN: %check --without=cuda-memory-leak %s

#include <cuda_runtime.h>

void offloaded(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
#pragma acc parallel loop deviceptr(d)
  for (int i = 0; i < n; ++i)
    d[i] = i;
#pragma acc kernels deviceptr(d)
  {
    d[0] = 1;
    d[1] = 2;
  }
#pragma omp target teams distribute parallel for is_device_ptr(d)
  for (int i = 0; i < n; ++i)
    d[i] *= 2;
}

// A known miss: the whole of a function that offloads is left alone.
float afterTheRegion(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
#pragma acc parallel loop deviceptr(d)
  for (int i = 0; i < n; ++i)
    d[i] = i;
  return d[0];
}

void threadsOfTheHost(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    d[i] = i;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory at 'd[i]'{{.*}} [cuda-host-deref]
}
