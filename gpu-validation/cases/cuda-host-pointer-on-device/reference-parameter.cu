// A kernel takes a struct on the host's stack by reference.
//
// fails: cuda-error cudaErrorIllegalAddress
// requires: pageableMemoryAccess=0
#include "validation.h"

struct Settings {
  int scale, shift;
};

__global__ void apply(const Settings &settings, int *out) {
  *out = 6 * settings.scale + settings.shift;
}

int main() {
  Settings settings = {7, 3};
  int *out, seen = 0;
  CHECK(cudaMalloc(&out, sizeof(int)));
  apply<<<1, 1>>>(settings, out);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(&seen, out, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(seen == 45);
}
