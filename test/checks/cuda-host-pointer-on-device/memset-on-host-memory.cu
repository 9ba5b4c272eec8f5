// cudaMemset takes device memory.
// RUN: %check %s

#include <cstdlib>

void run(int n) {
  float *host = (float *)malloc(n * sizeof(float));
  cudaMemset(host, 0, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
  free(host);
}
