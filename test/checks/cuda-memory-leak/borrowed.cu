// Code that is not followed, but that cannot free or keep what it is given.
// RUN: %check --advice %s

#include <cassert>

#define LOOP for (int i = 0; i < n; ++i)
#define TIMES_4(code) code code code code
#define TOO_LONG LOOP LOOP LOOP LOOP LOOP LOOP { TIMES_4(TIMES_4(TIMES_4(TIMES_4(n & 1; n & 2; n & 4; n & 8;)))) }

__global__ void clear(float *values) { values[threadIdx.x] = 0; }

static void onlyUses(float *values, int n) {
  assert(n > 0);
  TOO_LONG
  clear<<<1, 32>>>(values);
}

float *kept;
static void keeps(float *values, int n) {
  TOO_LONG
  kept = values;
}

static void frees(float *values, int n) {
  TOO_LONG
  cudaFree(values);
}

void caller(int n) {
  float *used, *stored, *released;
  cudaMalloc(&used, 32 * sizeof(float));
  // CHECK: :[[@LINE-1]]:3: warning: 'used' is never freed, so its device memory leaks in each call; call cudaFree after the last use [cuda-memory-leak]
  cudaMalloc(&stored, 32 * sizeof(float));
  cudaMalloc(&released, 32 * sizeof(float));
  onlyUses(used, n);
  keeps(stored, n);
  frees(released, n);
}

__global__ void sample(cudaTextureObject_t image, float *out) { *out = tex2D<float>(image, 0, 0); }

void samples(const cudaResourceDesc &source, const cudaTextureDesc &mode, float *out) {
  cudaTextureObject_t image;
  cudaCreateTextureObject(&image, &source, &mode, nullptr);
  // CHECK: :[[@LINE-1]]:3: warning: 'image' is never freed, so its texture object leaks in each call; call cudaDestroyTextureObject after the last use [cuda-memory-leak]
  sample<<<1, 1>>>(image, out);
}
