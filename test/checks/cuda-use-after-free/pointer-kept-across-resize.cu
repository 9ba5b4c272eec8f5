// Growing the vector frees the memory that the pointer was taken from.
// RUN: %check %s

#include <thrust/device_vector.h>

__global__ void clear(float *values) { values[threadIdx.x] = 0; }

void run() {
  thrust::device_vector<float> values(64);
  float *raw = thrust::raw_pointer_cast(values.data());
  values.resize(4096);
  clear<<<1, 64>>>(raw);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}
