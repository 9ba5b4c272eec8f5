// Doubles a vector on the GPU. It compiles without a warning, and has two
// mistakes for cuda-memcheck-lint to find.
#include <cstdio>
#include <vector>

__global__ void scale(float *values, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    values[i] *= 2;
}

int main() {
  int count = 1024;
  std::vector<float> input(count, 1.0f);

  float *values;
  cudaMalloc(&values, count);
  cudaMemcpy(values, input.data(), count * sizeof(float),
             cudaMemcpyHostToDevice);
  scale<<<count / 256, 256>>>(values, count);
  printf("%f\n", values[0]);
  cudaFree(values);
}
