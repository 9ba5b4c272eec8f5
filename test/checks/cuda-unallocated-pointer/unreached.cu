// No thread reaches the null argument.
// RUN: %check %s -- -std=c++17

#include <vector>

namespace null_with_zero_extent {
__global__ void attend(float *o, const float *past, int pastLen, int T) {
  for (int t = 0; t < T; t++) o[t] = t < pastLen ? past[t] : 0;
}
void firstToken(float *o, int T) { attend<<<1, 1>>>(o, nullptr, 0, T); }

__global__ void concat(float *o, const float *a, int na, const float *b, int nb) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < na) o[i] = a[i];
  else if (i < na + nb) o[i] = b[i - na];
}
void onlyB(float *o, float *b, int n) { concat<<<(n + 255) / 256, 256>>>(o, nullptr, 0, b, n); }

__global__ void step(float *o, float *trace, int traced) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  o[i] = 1;
  if (i == traced) *trace = o[i];
}
void noTrace(float *o, int blocks) { step<<<blocks, 256>>>(o, nullptr, -1); }

__global__ void bias(float *o, const float *b, int nb) {
  int count = min(nb, 4);
  for (int j = 0; j < 4; j++) if (j < count) o[j] += b[j];
}
void noBias(float *o) { bias<<<1, 1>>>(o, nullptr, 0); }

__global__ void masked(float *o, const float *z, unsigned mask) {
  if (mask & (1u << threadIdx.x)) o[threadIdx.x] = z[threadIdx.x];
}
void noLanes(float *o) { masked<<<1, 32>>>(o, nullptr, 0); }

__global__ void border(float *o, const float *halo, int w, int pad) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= w) return;
  if (x < pad || x >= w - pad) o[x] = halo[0];
}
void noPad(float *o, int w) { border<<<(w + 255) / 256, 256>>>(o, nullptr, w, 0); }
} // namespace null_with_zero_extent
