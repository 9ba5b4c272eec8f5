// A launch gives its dynamic shared memory in elements.
//
// fails: cuda-error cudaErrorIllegalAddress
// sanitizer: Invalid __shared__ write
#include "validation.h"

__global__ void blockSum(double *out) {
  extern __shared__ double part[];
  part[threadIdx.x] = threadIdx.x;
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half)
      part[threadIdx.x] += part[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    *out = part[0];
}

int main() {
  const int threads = 1024;
  double *out, sum = 0;
  CHECK(cudaMalloc(&out, sizeof(double)));
  blockSum<<<1, threads, threads>>>(out);
  CHECK(cudaMemcpy(&sum, out, sizeof sum, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(sum == threads * (threads - 1) / 2);
}
