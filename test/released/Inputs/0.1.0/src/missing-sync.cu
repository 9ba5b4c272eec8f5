// Computes a value on a worker stream and downloads it into pinned memory.
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { std::printf("line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(2); } } while (0)

__device__ void stall() {
  const long long start = clock64();
  while (clock64() - start < 100000000LL) {}
}
__global__ void compute(int* out) { stall(); *out = 314; }

int main() {
  int *g, *result;
  CK(cudaMalloc(&g, sizeof(int)));
  CK(cudaMallocHost(&result, sizeof(int)));
  *result = 0;
  cudaStream_t worker;
  CK(cudaStreamCreateWithFlags(&worker, cudaStreamNonBlocking));
  compute<<<1, 1, 0, worker>>>(g);
  CK(cudaMemcpyAsync(result, g, sizeof(int), cudaMemcpyDeviceToHost, worker));
  CK(cudaStreamSynchronize(nullptr));
  bool ok = *result == 314;
  CK(cudaDeviceSynchronize());
  CK(cudaStreamDestroy(worker)); CK(cudaFree(g)); CK(cudaFreeHost(result));
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
