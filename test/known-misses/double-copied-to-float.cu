// The kernel reads the halves of 'double' values as 'float' ones.
// RUN: %check %s
// XFAIL: *

__global__ void twice(float *values) { values[threadIdx.x] *= 2; }

void run(const double *host, int n) {
  float *device;
  cudaMalloc(&device, n * sizeof(float));
  cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-wrong-sizeof]
  twice<<<1, n>>>(device);
  cudaFree(device);
}
