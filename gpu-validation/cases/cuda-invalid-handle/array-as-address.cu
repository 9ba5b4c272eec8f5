// A `cudaArray` is the destination of a plain `cudaMemcpy`.
//
// fails: cuda-error cudaErrorInvalidValue
// requires: pageableMemoryAccess=0
#include "validation.h"

int main() {
  float row[4] = {1, 2, 3, 4}, back[4] = {};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t table;
  CHECK(cudaMallocArray(&table, &format, 4, 1));
  CHECK(cudaMemcpy(table, row, sizeof row, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy2DFromArray(back, sizeof back, table, 0, 0, sizeof back, 1,
                              cudaMemcpyDeviceToHost));
  CHECK(cudaFreeArray(table));
  return verdict(back[3] == 4);
}
