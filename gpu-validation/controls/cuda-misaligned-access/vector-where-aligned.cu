// A kernel tests the offset, and writes a `float4` only where it is aligned.
#include "validation.h"

__global__ void fillRows(float *matrix, int stride) {
  const int start = threadIdx.x * stride;
  if (start % 4 == 0)
    *(float4 *)(matrix + start) = make_float4(1, 2, 3, 4);
  else
    for (int i = 0; i < 4; ++i)
      matrix[start + i] = i + 1;
}

int main() {
  const int rows = 8, stride = 5;
  float *matrix, seen = 0;
  CHECK(cudaMalloc(&matrix, rows * stride * sizeof(float)));
  fillRows<<<1, rows>>>(matrix, stride);
  CHECK(cudaMemcpy(&seen, matrix + stride + 3, sizeof seen,
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(matrix));
  return verdict(seen == 4);
}
