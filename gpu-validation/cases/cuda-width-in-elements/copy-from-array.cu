// `cudaMemcpy2DFromArray` counts bytes, although `cudaMallocArray` counts
// elements.
//
// fails: wrong-data
#include "validation.h"

int main() {
  const int width = 16, height = 4;
  float texels[height][width] = {}, seen[height][width] = {};
  texels[3][15] = 0.5f;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  CHECK(cudaMallocArray(&array, &format, width, height));
  CHECK(cudaMemcpy2DToArray(array, 0, 0, texels, width * sizeof(float),
                            width * sizeof(float), height,
                            cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy2DFromArray(seen, width * sizeof(float), array, 0, 0, width,
                              height, cudaMemcpyDeviceToHost));
  CHECK(cudaFreeArray(array));
  return verdict(seen[3][15] == 0.5f);
}
