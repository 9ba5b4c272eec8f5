// A `float4` buffer is sized in floats, and a `float` buffer in `float4`.
#include "validation.h"

__global__ void fill(float4 *points) {
  points[threadIdx.x] = make_float4(1, 2, 3, threadIdx.x);
}

int main() {
  const int n = 8;
  float4 *points;
  float *flat = (float *)malloc(n * sizeof(float4));
  CHECK(cudaMalloc(&points, n * 4 * sizeof(float)));
  fill<<<1, n>>>(points);
  CHECK(cudaMemcpy(flat, points, n * sizeof(float4), cudaMemcpyDeviceToHost));
  bool right = flat[4 * n - 1] == n - 1;
  CHECK(cudaFree(points));
  free(flat);
  return verdict(right);
}
