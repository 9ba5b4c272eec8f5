// Over a `cudaArray`, an extent really is in elements.
#include "validation.h"

int main() {
  const int side = 4;
  float sent[side * side * side] = {}, seen[side * side * side] = {};
  sent[63] = 2;
  cudaExtent extent = make_cudaExtent(side, side, side);
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t volume;
  CHECK(cudaMalloc3DArray(&volume, &format, extent));

  cudaMemcpy3DParms up = {}, down = {};
  up.srcPtr = make_cudaPitchedPtr(sent, side * sizeof(float), side, side);
  down.dstPtr = make_cudaPitchedPtr(seen, side * sizeof(float), side, side);
  up.dstArray = down.srcArray = volume;
  up.extent = down.extent = extent;
  up.kind = cudaMemcpyHostToDevice;
  down.kind = cudaMemcpyDeviceToHost;
  CHECK(cudaMemcpy3D(&up));
  CHECK(cudaMemcpy3D(&down));
  CHECK(cudaFreeArray(volume));
  return verdict(seen[63] == 2);
}
