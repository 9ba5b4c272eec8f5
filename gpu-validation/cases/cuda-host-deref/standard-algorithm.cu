// `std::accumulate` runs over a device range.
//
// fails: signal SIGSEGV
#include "validation.h"
#include <numeric>

__global__ void number(int *values) { values[threadIdx.x] = threadIdx.x + 1; }

int main() {
  const int count = 100;
  int *values;
  CHECK(cudaMalloc(&values, count * sizeof(int)));
  number<<<1, count>>>(values);
  int sum = std::accumulate(values, values + count, 0);
  CHECK(cudaFree(values));
  return verdict(sum == 5050);
}
