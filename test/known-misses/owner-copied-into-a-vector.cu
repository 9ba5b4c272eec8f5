// The temporary frees the memory that its copy in the vector points to.
// RUN: %check %s
// XFAIL: *

#include <vector>

struct Buffer {
  explicit Buffer(int n) { cudaMalloc(&values, n * sizeof(float)); }
  ~Buffer() { cudaFree(values); }
  float *values;
};

__global__ void clear(float *values) { values[threadIdx.x] = 0; }

void run() {
  std::vector<Buffer> buffers;
  buffers.push_back(Buffer(64));
  clear<<<1, 64>>>(buffers[0].values);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}
