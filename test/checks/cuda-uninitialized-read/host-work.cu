// Files and containers of the host cannot be what fills a CUDA buffer.
// RUN: %check --advice %s

#include <cstdio>
#include <vector>

__global__ void add(float *sum) { atomicAdd(sum, 1.0f); }

void readsAFile(const char *name) {
  float *sum, result;
  cudaMalloc(&sum, sizeof(float));
  FILE *input = fopen(name, "r");
  fseek(input, 4, SEEK_SET);
  fclose(input);
  fflush(stdout);
  add<<<1, 32>>>(sum);
  // CHECK: :[[@LINE-1]]:18: warning: the kernel reads 'sum' before anything has written it; {{.*}} [cuda-uninitialized-read]
  cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
  printf("%f", result);
  cudaFree(sum);
}

void fillsATable() {
  float *sum, result;
  cudaMalloc(&sum, sizeof(float));
  std::vector<std::vector<float>> table(8, std::vector<float>(8));
  table[1][2] = 3;
  add<<<1, 64>>>(sum);
  // CHECK: :[[@LINE-1]]:18: warning: the kernel reads 'sum' before anything has written it; {{.*}} [cuda-uninitialized-read]
  cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
  printf("%f", result);
  cudaFree(sum);
}

void readsIntoTheBuffer(FILE *input) {
  float *sum;
  cudaMallocManaged(&sum, sizeof(float));
  fscanf(input, "%f", sum);
  add<<<1, 96>>>(sum);
  cudaDeviceSynchronize();
  printf("%f", *sum);
  cudaFree(sum);
}

void fillsThroughATable(int row) {
  float *sum;
  cudaMallocManaged(&sum, sizeof(float));
  std::vector<std::vector<float *>> table(8, std::vector<float *>(8, sum));
  *table[row][2] = 0;
  add<<<1, 128>>>(sum);
  cudaDeviceSynchronize();
  printf("%f", *sum);
  cudaFree(sum);
}
