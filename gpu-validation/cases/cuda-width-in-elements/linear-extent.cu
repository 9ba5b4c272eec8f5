// `cudaMemcpy3D` between linear buffers gets an extent in elements.
//
// fails: wrong-data
#include "validation.h"

int main() {
  const int nx = 8, ny = 4, nz = 2;
  int host[nz * ny * nx], *device;
  for (int i = 0; i < nz * ny * nx; ++i)
    host[i] = i + 1;
  CHECK(cudaMalloc(&device, sizeof host));
  CHECK(cudaMemset(device, 0, sizeof host));

  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(host, nx * sizeof(int), nx, ny);
  copy.dstPtr = make_cudaPitchedPtr(device, nx * sizeof(int), nx, ny);
  copy.extent = make_cudaExtent(nx, ny, nz);
  copy.kind = cudaMemcpyHostToDevice;
  CHECK(cudaMemcpy3D(&copy));

  CHECK(cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(device));
  return verdict(host[nz * ny * nx - 1] == nz * ny * nx);
}
