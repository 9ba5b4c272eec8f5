// uneven-trips.cu, corrected as the warning advises.
#include "validation.h"

__global__ void weigh(int *out, int n) {
  __shared__ int weight;
  int total = 0;
  for (int i = threadIdx.x; i - threadIdx.x < n; i += blockDim.x) {
    if (threadIdx.x == blockDim.x - 1)
      weight = 1 + i / blockDim.x;
    __syncthreads();
    if (i < n)
      total += weight;
    __syncthreads();
  }
  out[threadIdx.x] = total;
}

int main() {
  int *out, first = 0;
  CHECK(cudaMalloc(&out, 128 * sizeof(int)));
  weigh<<<1, 128>>>(out, 192);
  CHECK(cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(first == 1 + 2);
}
