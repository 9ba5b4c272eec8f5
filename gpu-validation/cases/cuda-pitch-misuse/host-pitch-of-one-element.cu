// The host pitch is one element's size, which is below the width.
//
// fails: cuda-error cudaErrorInvalidPitchValue
#include "validation.h"

int main() {
  const int cols = 13, rows = 9;
  int board[rows][cols] = {}, *cells, seen = 0;
  board[4][6] = 5;
  size_t pitch;
  CHECK(cudaMallocPitch(&cells, &pitch, cols * sizeof(int), rows));
  CHECK(cudaMemcpy2D(cells, pitch, board, sizeof(int), cols * sizeof(int), rows,
                     cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(&seen, (int *)((char *)cells + 4 * pitch) + 6, sizeof seen,
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(cells));
  return verdict(seen == 5);
}
