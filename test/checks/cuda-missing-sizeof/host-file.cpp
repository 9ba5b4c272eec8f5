// A file for the host compiler is checked too.
// RUN: %check %s

#include <cuda_runtime_api.h>
#include <vector>

void upload(float *d, const std::vector<float> &host) {
  cudaMemcpy(d, host.data(), host.size(), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:30: warning: cudaMemcpy takes {{.*}} 'host.size()' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemcpy(d, host.data(), host.size() * sizeof(float), cudaMemcpyHostToDevice);
}
