// A product wraps on purpose, and its top bits are the index.
#include "validation.h"

__global__ void insert(int *used) {
  unsigned hash = (threadIdx.x + 1) * 2654435761u;
  atomicAdd(&used[hash >> 24], 1);
}

int main() {
  int seen[256], *used, total = 0;
  CHECK(cudaMalloc(&used, sizeof seen));
  CHECK(cudaMemset(used, 0, sizeof seen));
  insert<<<1, 64>>>(used);
  CHECK(cudaMemcpy(seen, used, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(used));
  for (int count : seen)
    total += count;
  return verdict(total == 64);
}
