// All the elements of a buffer are copied to something that is not made for them.
// RUN: %check --without=cuda-memory-leak %s --advice

#include <cstdlib>
#include <vector>

constexpr cudaMemcpyKind Down = cudaMemcpyDeviceToHost;

void download(int rows, int cols) {
  const int n = rows * cols;
  float *d, sum, *one = new float(n), **table = new float *[rows], enough[4096];
  std::vector<float> empty;
  std::vector<std::vector<float>> nested(rows);
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(&sum, d, n * sizeof(float), Down);
  // CHECK: :[[@LINE-1]]:23: warning: {{.*}} past the end of '&sum'{{.*}} [cuda-buffer-overflow]
  cudaMemcpy(one, d, n * sizeof(float), Down);
  // CHECK: :[[@LINE-1]]:22: warning: {{.*}} past the end of 'one'{{.*}} [cuda-buffer-overflow]
  cudaMemcpy(empty.data(), d, n * sizeof(float), Down);
  // CHECK: :[[@LINE-1]]:31: warning: {{.*}} [cuda-buffer-overflow]
  cudaMemcpy(table, d, n * sizeof(float), Down);
  // CHECK: :[[@LINE-1]]:24: warning: {{.*}} past the end of 'table'{{.*}} [cuda-buffer-overflow]
  cudaMemcpy(nested.data(), d, n * sizeof(float), Down);
  // CHECK: :[[@LINE-1]]:32: warning: {{.*}} [cuda-buffer-overflow]
  cudaMemcpy(enough, d, n * sizeof(float), Down);
  cudaMemcpy(&sum, d, sizeof(float), Down);
  if (n == 1)
    cudaMemcpy(&sum, d, n * sizeof(float), Down);
}

void shortMalloc(int n) {
  float *d, *h = (float *)malloc(n);
  // FIX-NOTES: (float *)malloc(n * sizeof(float));
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(h, d, n * sizeof(float), Down);
  // CHECK: :[[@LINE-1]]:20: warning: {{.*}} [cuda-buffer-overflow]
  // CHECK: :[[@LINE-5]]:34: note: this size counts elements, not bytes
}
