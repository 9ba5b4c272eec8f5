// Correct code whose guard tests the place within a row.
// RUN: %check %s

#include <cassert>

namespace by_remainder {
// For thread 0 of block 0, x is 0 whatever the width; rows never straddle blocks.
__global__ void diff(const float *in, float *out, int width) {
  __shared__ float s[256];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  s[t] = in[i];
  __syncthreads();
  int x = i % width;
  if (x > 0)
    out[i] = s[t] - s[t - 1];
}
void run(const float *in, float *out, int blocks, int width) {
  assert(256 % width == 0);
  diff<<<blocks, 256>>>(in, out, width);
}
}

namespace by_mask {
// For thread 0 of block 0, x is 0 whatever the width; rows never straddle blocks.
__global__ void diff(const float *in, float *out, int width) {
  __shared__ float s[256];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  s[t] = in[i];
  __syncthreads();
  int x = i & (width - 1);
  if (x > 0)
    out[i] = s[t] - s[t - 1];
}
void run(const float *in, float *out, int blocks, int width) {
  assert(256 % width == 0);
  diff<<<blocks, 256>>>(in, out, width);
}
}
