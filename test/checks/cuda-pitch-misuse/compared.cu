// The program has made sure that the pitches are what it takes them for.
// RUN: %check --without=cuda-memory-leak %s -- -std=c++17

#include <cassert>

namespace pitch_known_dense {
__global__ void fill(float *p, size_t pitch) { ((float *)((char *)p + blockIdx.x * pitch))[threadIdx.x] = 1; }
bool byStride(float *host, int w, int h) {
  float *d; size_t pitch;
  cudaMallocPitch(&d, &pitch, w * sizeof(float), h);
  fill<<<h, w>>>(d, pitch);
  int stride = pitch / sizeof(float);
  if (stride != w) return false;
  cudaMemcpy(host, d, w * h * sizeof(float), cudaMemcpyDeviceToHost);
  return true;
}
void asserted(float *host, int w, int h) {
  float *d; size_t pitch;
  cudaMallocPitch(&d, &pitch, w * sizeof(float), h);
  assert(pitch == w * sizeof(float));
  fill<<<h, w>>>(d, pitch);
  cudaMemcpy(host, d, w * h * sizeof(float), cudaMemcpyDeviceToHost);
}
bool equalPitches(int w, int h) {
  float *u, *v; size_t pu, pv;
  cudaMallocPitch(&u, &pu, w * sizeof(float), h);
  cudaMallocPitch(&v, &pv, (w + 1) * sizeof(float), h);
  if (pu != pv) return false;
  cudaMemset2D(v, pu, 0, (w + 1) * sizeof(float), h);
  return true;
}
} // namespace pitch_known_dense
