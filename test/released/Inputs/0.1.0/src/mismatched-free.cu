// Keeps a device array alive in a shared_ptr with a custom deleter.
#include <memory>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { std::printf("line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(2); } } while (0)

__global__ void ramp(float* v) { v[threadIdx.x] = threadIdx.x; }

int main() {
  float out[32] = {};
  {
    auto give_back = [](float* p) { CK(cudaFree(p)); };
    std::shared_ptr<float> g(new float[32], give_back);
    CK(cudaMalloc((void**)&g, sizeof out));
    ramp<<<1, 32>>>(g.get());
    CK(cudaMemcpy(out, g.get(), sizeof out, cudaMemcpyDeviceToHost));
  }
  bool ok = out[31] == 31.0f;
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
