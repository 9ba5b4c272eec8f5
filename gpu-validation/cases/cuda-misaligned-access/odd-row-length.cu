// Rows of five `float` are written as `float4`.
//
// fails: cuda-error cudaErrorMisalignedAddress
// sanitizer: Invalid __global__ write
#include "validation.h"

__global__ void fillRows(float *matrix, int stride) {
  float4 *row = (float4 *)(matrix + threadIdx.x * stride);
  *row = make_float4(1, 2, 3, 4);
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
