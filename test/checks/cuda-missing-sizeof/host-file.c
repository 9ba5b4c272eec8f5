// In C, the edit keeps the tag of a struct.
// RUN: %check %s

#include <cuda_runtime.h>

struct point {
  float x, y;
};

void upload(struct point *d) {
  struct point host[10] = {{0}};
  cudaMemcpy(d, host, 10, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:23: warning: cudaMemcpy takes {{.*}} '10' counts 'struct point' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemcpy(d, host, 10 * sizeof(struct point), cudaMemcpyHostToDevice);
}
