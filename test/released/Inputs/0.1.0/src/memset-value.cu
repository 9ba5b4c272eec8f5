// Seeds per-row maxima with a sentinel and updates only the first row.
#include <vector>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { std::printf("line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(2); } } while (0)

__global__ void offer(float* maxima, float v) { maxima[0] = fmaxf(maxima[0], v); }

int main() {
  const int rows = 8;
  float* maxima;
  CK(cudaMalloc(&maxima, rows * sizeof(float)));
  CK(cudaMemset(maxima, -5000.0f, rows * sizeof(float)));
  offer<<<1, 1>>>(maxima, 3.0f);
  std::vector<float> out(rows);
  CK(cudaMemcpy(out.data(), maxima, rows * sizeof(float), cudaMemcpyDeviceToHost));
  bool ok = out[0] == 3.0f && out[1] == -5000.0f;
  CK(cudaFree(maxima));
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
