// Uploads filter taps to a global table and reads them back.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>

float taps[4];

int main() {
  const float wanted[4] = {0.1f, 0.4f, 0.4f, 0.1f};
  float stored[4] = {};
  cudaMemcpyToSymbol(taps, wanted, sizeof wanted);
  cudaMemcpyFromSymbol(stored, taps, sizeof stored);
  bool ok = stored[1] == 0.4f;
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
