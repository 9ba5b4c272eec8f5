// Round-trips a height map through pitched GPU memory using global state.
#include <cuda_runtime.h>

const int NX = 100, NY = 4;
float terrain[NY][NX], result[NY][NX];
float *d_terrain;
size_t d_pitch;

void send() {
  cudaMallocPitch((void **)&d_terrain, &d_pitch, NX * sizeof(float), NY);
  cudaMemcpy2D(d_terrain, d_pitch, terrain, d_pitch, NX * sizeof(float), NY, cudaMemcpyHostToDevice);
}

int main() {
  for (int y = 0; y < NY; y++)
    for (int x = 0; x < NX; x++) terrain[y][x] = y * NX + x;
  send();
  cudaMemcpy2D(result, sizeof(result[0]), d_terrain, d_pitch, NX * sizeof(float), NY, cudaMemcpyDeviceToHost);
  bool ok = true;
  for (int y = 0; y < NY; y++)
    for (int x = 0; x < NX; x++) ok = ok && result[y][x] == terrain[y][x];
  cudaFree(d_terrain);
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
