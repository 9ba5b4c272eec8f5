// array-as-address.cu, corrected as the warning advises.
#include "validation.h"

int main() {
  float row[4] = {1, 2, 3, 4}, back[4] = {};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t table;
  CHECK(cudaMallocArray(&table, &format, 4, 1));
  CHECK(cudaMemcpy2DToArray(table, 0, 0, row, sizeof row, sizeof row, 1,
                            cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy2DFromArray(back, sizeof back, table, 0, 0, sizeof back, 1,
                              cudaMemcpyDeviceToHost));
  CHECK(cudaFreeArray(table));
  return verdict(back[3] == 4);
}
