// A copy runs past the first row of a matrix, to the matrix's end.
#include "validation.h"

int main() {
  int matrix[3][4] = {}, *cells;
  CHECK(cudaMalloc(&cells, 16 * sizeof(int)));
  CHECK(cudaMemset(cells, 0xff, 16 * sizeof(int)));
  CHECK(cudaMemcpy(&matrix[0][0], cells + 4, 12 * sizeof(int),
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(cells));
  return verdict(matrix[2][3] == -1);
}
