// `thrust::fill` gets raw device pointers and no policy, so it runs on the
// host.
//
// fails: signal SIGSEGV
#include "validation.h"
#include <thrust/fill.h>

int main() {
  const int count = 32;
  int *values, last = 0;
  CHECK(cudaMalloc(&values, count * sizeof(int)));
  thrust::fill(values, values + count, 7);
  CHECK(cudaMemcpy(&last, values + count - 1, sizeof last,
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verdict(last == 7);
}
