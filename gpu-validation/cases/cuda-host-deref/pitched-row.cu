// The host reads a row of pitched memory, which has no managed form.
//
// fails: signal SIGSEGV
#include "validation.h"

int main() {
  const int cols = 10, rows = 4;
  int *grid;
  size_t pitch;
  CHECK(cudaMallocPitch(&grid, &pitch, cols * sizeof(int), rows));
  CHECK(cudaMemset2D(grid, pitch, 0xff, cols * sizeof(int), rows));
  int *row = (int *)((char *)grid + 2 * pitch);
  int cell = row[5];
  CHECK(cudaFree(grid));
  return verdict(cell == -1);
}
