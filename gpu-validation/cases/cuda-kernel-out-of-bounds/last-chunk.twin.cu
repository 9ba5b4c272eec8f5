// last-chunk.cu, corrected as the warning advises.
#include "validation.h"

__global__ void clear(int *part, int n) {
  if (threadIdx.x < n)
    part[threadIdx.x] = 0;
}

int main() {
  const int total = 1000, chunk = 64;
  int *all, last = 1;
  CHECK(cudaMalloc(&all, total * sizeof(int)));
  for (int first = 0; first < total; first += chunk)
    clear<<<1, chunk>>>(all + first, min(chunk, total - first));
  CHECK(cudaMemcpy(&last, all + total - 1, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(all));
  return verdict(last == 0);
}
