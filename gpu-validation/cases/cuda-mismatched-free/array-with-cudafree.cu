// A `cudaArray` goes to `cudaFree`.
//
// fails: cuda-error cudaErrorInvalidValue
#include "validation.h"

int main() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t table;
  cudaExtent extent;
  CHECK(cudaMallocArray(&table, &format, 16, 4));
  CHECK(cudaArrayGetInfo(nullptr, &extent, nullptr, table));
  CHECK(cudaFree(table));
  return verdict(extent.width == 16);
}
