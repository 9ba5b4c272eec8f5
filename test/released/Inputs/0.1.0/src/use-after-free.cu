// Runs one kernel with several block sizes and checks what each run recorded.
#include <cstdlib>
#include <cuda_runtime.h>

__global__ void record_width(unsigned* out) { out[threadIdx.x] = blockDim.x; }

int main() {
  unsigned *g, seen[64];
  cudaMalloc((void**)&g, sizeof seen);
  bool ok = true;
  for (unsigned width = 16; width <= 64; width *= 2) {
    seen[0] = 0;
    record_width<<<1, width>>>(g);
    cudaMemcpy(seen, g, width * sizeof(unsigned), cudaMemcpyDeviceToHost);
    ok = ok && seen[0] == width;
    cudaFree(g);
  }
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
