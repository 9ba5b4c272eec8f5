// Whichever kernel was launched, it may still be running.
// RUN: %check %s
// XFAIL: *

__global__ void clear(float *values) { values[threadIdx.x] = 0; }
__global__ void fill(float *values) { values[threadIdx.x] = 1; }

float first(bool clears) {
  float *values;
  cudaMallocManaged(&values, 64 * sizeof(float));
  if (clears)
    clear<<<1, 64>>>(values);
  else
    fill<<<1, 64>>>(values);
  float result = values[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  cudaFree(values);
  return result;
}
