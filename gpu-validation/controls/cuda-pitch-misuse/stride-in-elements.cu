// The pitch, divided by the size of a `float`, serves as a stride.
#include "validation.h"

__global__ void number(float *grid, size_t stride) {
  grid[threadIdx.y * stride + threadIdx.x] = 10 * threadIdx.y + threadIdx.x;
}

int main() {
  const int cols = 7, rows = 5;
  float seen[rows][cols], *grid;
  size_t pitch;
  CHECK(cudaMallocPitch(&grid, &pitch, cols * sizeof(float), rows));
  number<<<1, dim3(cols, rows)>>>(grid, pitch / sizeof(float));
  CHECK(cudaMemcpy2D(seen, sizeof seen[0], grid, pitch, cols * sizeof(float),
                     rows, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(grid));
  return verdict(seen[4][6] == 46);
}
