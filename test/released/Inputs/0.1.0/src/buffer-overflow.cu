// Sums the taps of a filter kept in constant memory.
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { std::printf("line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(2); } } while (0)

#define RADIUS 3
#define TAPS (2 * RADIUS + 1)
__constant__ int c_taps[2 * RADIUS];

__global__ void tap_sum(int* out) {
  int s = 0;
  for (int t : c_taps) s += t;
  *out = s;
}

int main() {
  const int taps[TAPS] = {1, 2, 3, 4, 3, 2, 1};
  CK(cudaMemcpyToSymbol(c_taps, taps, TAPS * sizeof(int)));
  int *gsum, sum = 0;
  CK(cudaMalloc(&gsum, sizeof sum));
  tap_sum<<<1, 1>>>(gsum);
  CK(cudaMemcpy(&sum, gsum, sizeof sum, cudaMemcpyDeviceToHost));
  bool ok = sum == 16;
  CK(cudaFree(gsum));
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
