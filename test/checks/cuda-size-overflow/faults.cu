// Sizes and indices that wrap for numbers that the program has.
// RUN: %check --advice %s

void onTheHost() {
  int rows = 50000, columns = 50000;
  float *d;
  cudaMalloc(&d, rows * columns * sizeof(float));
  // CHECK: :[[@LINE-1]]:18: warning: 'rows * columns' is computed in 32 bits and overflows; the size is wrong; convert to 'size_t' before the arithmetic, not after [cuda-size-overflow]
  cudaFree(d);
}

__global__ void lastRow(char *d, int width) {
  d[(int)blockIdx.x * width] = 0;
  // CHECK: :[[@LINE-1]]:5: warning: '(int)blockIdx.x * width' is computed in 32 bits and overflows; the address is wrong; convert to 'size_t' before the arithmetic, not after [cuda-size-overflow]
}
void inAKernel() {
  char *d;
  cudaMalloc(&d, size_t(50000) * 50000);
  lastRow<<<50000, 1>>>(d, 50000);
  cudaFree(d);
}

void unknownSizes(float **d, int rows, int columns) { cudaMalloc(d, rows * columns * sizeof(float)); }
