// A kernel uses the byte pitch as a stride in elements.
//
// fails: wrong-data
// sanitizer: Invalid __global__ write
#include "validation.h"

__global__ void number(int *grid, size_t pitch) {
  int col = threadIdx.x, row = threadIdx.y;
  grid[row * pitch + col] = 100 * row + col;
}

int main() {
  const int cols = 8, rows = 4;
  int seen[rows][cols], *grid;
  size_t pitch;
  CHECK(cudaMallocPitch(&grid, &pitch, cols * sizeof(int), rows));
  CHECK(cudaMemset2D(grid, pitch, 0, cols * sizeof(int), rows));
  number<<<1, dim3(cols, rows)>>>(grid, pitch);
  CHECK(cudaMemcpy2D(seen, cols * sizeof(int), grid, pitch, cols * sizeof(int),
                     rows, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(grid));
  return verdict(seen[1][2] == 102 && seen[3][7] == 307);
}
