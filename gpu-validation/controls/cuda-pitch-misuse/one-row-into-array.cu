// A copy of a single row into an array needs no pitch.
#include "validation.h"

int main() {
  const float row[4] = {1, 2, 3, 4};
  float back[4] = {};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t table;
  CHECK(cudaMallocArray(&table, &format, 4, 1));
  CHECK(cudaMemcpy2DToArray(table, 0, 0, row, 0, sizeof(row), 1, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy2DFromArray(back, sizeof(back), table, 0, 0, sizeof(back), 1,
                              cudaMemcpyDeviceToHost));
  CHECK(cudaFreeArray(table));
  return verdict(back[3] == 4);
}
