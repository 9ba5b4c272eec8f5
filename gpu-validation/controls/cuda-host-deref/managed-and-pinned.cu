// The host uses managed and pinned buffers whose names suggest the device.
#include "validation.h"

__global__ void negate(const int *in, int *out) {
  out[threadIdx.x] = -in[threadIdx.x];
}

int main() {
  int *d_in, *d_out;
  CHECK(cudaMallocHost(&d_in, 8 * sizeof(int)));
  CHECK(cudaMallocManaged(&d_out, 8 * sizeof(int)));
  for (int i = 0; i < 8; ++i)
    d_in[i] = i;
  negate<<<1, 8>>>(d_in, d_out);
  CHECK(cudaDeviceSynchronize());
  bool right = d_out[7] == -7;
  CHECK(cudaFreeHost(d_in));
  CHECK(cudaFree(d_out));
  return verdict(right);
}
