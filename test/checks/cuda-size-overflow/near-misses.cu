// Correct code that differs from a fault in one detail.
// RUN: %check %s

#include <cstdint>

namespace difference_of_wrapping_counters_case {
// Sequence numbers are meant to wrap, and their difference is 32.
void difference_of_wrapping_counters(char *to, const char *from) {
  uint32_t tail = 0xfffffff0u, head = tail + 32;
  cudaMemcpy(to, from, head - tail, cudaMemcpyDeviceToDevice);
}
}

namespace wrap_and_back_in_large_buffer_case {
// Unsigned arithmetic wraps down and back up, and the sum is in range.
__global__ void back(char *a) {
  unsigned i = threadIdx.x - 1 + 64;
  a[i] = 0;
}
void wrap_and_back_in_large_buffer() {
  char *d;
  cudaMalloc(&d, 5ull << 30);
  back<<<1, 64>>>(d);
  cudaFree(d);
}
}
