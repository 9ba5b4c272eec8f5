// The size of an element is that of another type.
// RUN: %check %s

#include <cublas_v2.h>

void run(const double *host, int n) {
  double *device;
  cudaMalloc(&device, n * sizeof(double));
  cublasSetVector(n, sizeof(float), host, 1, device, 1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-wrong-sizeof]
  cudaFree(device);
}
