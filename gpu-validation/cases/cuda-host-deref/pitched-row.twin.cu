// pitched-row.cu, corrected as the warning advises.
#include "validation.h"

int main() {
  const int cols = 10, rows = 4;
  int *grid;
  size_t pitch;
  CHECK(cudaMallocPitch(&grid, &pitch, cols * sizeof(int), rows));
  CHECK(cudaMemset2D(grid, pitch, 0xff, cols * sizeof(int), rows));
  int *row = (int *)((char *)grid + 2 * pitch);
  int cell;
  CHECK(cudaMemcpy(&cell, row + 5, sizeof cell, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(grid));
  return verdict(cell == -1);
}
