// Correct: the kernel leaves alone the one element that the host writes.
// RUN: %check %s

__global__ void fill(float *values) {
  if (threadIdx.x > 0)
    values[threadIdx.x] = 1;
}

void run() {
  float *values;
  cudaMallocHost(&values, 64 * sizeof(float));
  fill<<<1, 64>>>(values);
  values[0] = 0;
  cudaDeviceSynchronize();
  cudaFreeHost(values);
}
