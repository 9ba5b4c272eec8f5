// `cudaMalloc` stores its result in a member of a struct that is on the device.
//
// fails: signal SIGSEGV
#include "validation.h"

struct Filter {
  int taps;
  int *gains;
};

__global__ void lastGain(Filter *filter, int *out) {
  filter->gains[7] = 21;
  *out = filter->gains[7];
}

int main() {
  Filter *filter;
  int *out, seen = 0;
  CHECK(cudaMalloc(&out, sizeof(int)));
  CHECK(cudaMalloc(&filter, sizeof(Filter)));
  CHECK(cudaMalloc(&filter->gains, 8 * sizeof(int)));
  lastGain<<<1, 1>>>(filter, out);
  CHECK(cudaMemcpy(&seen, out, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(filter->gains));
  CHECK(cudaFree(filter));
  CHECK(cudaFree(out));
  return verdict(seen == 21);
}
