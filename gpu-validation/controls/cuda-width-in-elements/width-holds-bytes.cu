// A variable named `width` holds bytes, by a literal factor.
#include "validation.h"

int main() {
  const int cols = 12, rows = 3, width = cols * 4;
  int cells[rows][cols] = {}, *grid;
  size_t pitch;
  CHECK(cudaMallocPitch(&grid, &pitch, width, rows));
  CHECK(cudaMemset2D(grid, pitch, 0xff, width, rows));
  CHECK(cudaMemcpy2D(cells, width, grid, pitch, width, rows,
                     cudaMemcpyDeviceToHost));
  CHECK(cudaFree(grid));
  return verdict(cells[rows - 1][cols - 1] == -1);
}
