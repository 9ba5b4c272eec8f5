// A CUB scan writes more sums than its output holds.
//
// sanitizer: Invalid __global__ write
#include "validation.h"
#include <cub/device/device_scan.cuh>

int main() {
  const int n = 100;
  int *in, *out, first;
  CHECK(cudaMalloc(&in, n * sizeof(int)));
  CHECK(cudaMalloc(&out, (n - 1) * sizeof(int)));
  CHECK(cudaMemset(in, 0, n * sizeof(int)));
  void *scratch = nullptr;
  size_t bytes = 0;
  CHECK(cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, n));
  CHECK(cudaMalloc(&scratch, bytes));
  CHECK(cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, n));
  CHECK(cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(scratch));
  CHECK(cudaFree(in));
  CHECK(cudaFree(out));
  return verdict(first == 0);
}
