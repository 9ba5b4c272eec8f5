// Allocates a device array through a pointer-to-pointer helper and round-trips data.
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { std::printf("line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(2); } } while (0)

void gpu_floats(float** result, size_t count) {
  CK(cudaMalloc(&result, count * sizeof(float)));
}

int main() {
  const float in[4] = {1, 3, 5, 7};
  float out[4] = {};
  float* g = nullptr;
  gpu_floats(&g, 4);
  CK(cudaMemcpy(g, in, sizeof in, cudaMemcpyHostToDevice));
  CK(cudaMemcpy(out, g, sizeof out, cudaMemcpyDeviceToHost));
  bool ok = out[3] == 7;
  CK(cudaFree(g));
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
