// Negates a statically allocated device array with a kernel that takes a pointer.
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { std::printf("line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(2); } } while (0)

__device__ int g_samples[4] = {5, 6, 7, 8};

__global__ void negate(int* v, int n) {
  if (threadIdx.x < n) v[threadIdx.x] = -v[threadIdx.x];
}

int main() {
  negate<<<1, 32>>>(g_samples, 4);
  int out[4] = {};
  CK(cudaMemcpyFromSymbol(out, g_samples, sizeof out));
  bool ok = out[0] == -5 && out[3] == -8;
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
