// Correct sizes in which a byte count looks like an element count.
// RUN: %check --without=cuda-memory-leak %s -- -std=c++17

#include <cstdint>

namespace bytes_per_item_constant {
__global__ void mix(unsigned *p, int words) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < words) p[i] = i; }
void f(int n) {
  const int HASH_LEN = 64;
  unsigned *d;
  cudaMalloc(&d, n * HASH_LEN);
  mix<<<(n * 16 + 255) / 256, 256>>>(d, n * 16);
}
} // namespace bytes_per_item_constant

namespace sizeof_as_count {
void histograms() {
  const int RADIX = 256;
  unsigned *hist;
  cudaMalloc(&hist, sizeof(uint32_t) * RADIX * sizeof(unsigned));
}
void lanes(size_t n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float) * sizeof(float4) / sizeof(float));
}
} // namespace sizeof_as_count
