// Sets a global device variable through its device address and reads it from a kernel.
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { std::printf("line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(2); } } while (0)

__device__ int g_level;

__global__ void next_level(int* out) { *out = g_level + 1; }

int main() {
  int* level_addr = nullptr;
  CK(cudaGetSymbolAddress((void**)&level_addr, g_level));
  int wanted = 41;
  CK(cudaMemcpy(&wanted, level_addr, sizeof(int), cudaMemcpyHostToDevice));
  int *gout, out = 0;
  CK(cudaMalloc(&gout, sizeof out));
  next_level<<<1, 1>>>(gout);
  CK(cudaMemcpy(&out, gout, sizeof out, cudaMemcpyDeviceToHost));
  bool ok = out == 42;
  CK(cudaFree(gout));
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
