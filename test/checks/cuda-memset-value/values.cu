// RUN: %check %s

#include <cfloat>
#include <climits>
#include <cstdint>
#include <cuda.h>

// Warnings

void integers(int *d, short *s, size_t pitch, int n, cudaStream_t stream) {
  cudaMemset(d, 1, n * sizeof(int));
  // CHECK: :[[@LINE-1]]:17: warning: cudaMemset sets bytes, not elements, so with '1' each 'int' gets the bits 0x01010101; fill the buffer with a kernel or thrust::fill [cuda-memset-value]
  cudaMemsetAsync(d, INT_MAX, n * sizeof(int), stream);
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemsetAsync sets bytes, not elements, so with 'INT_MAX' each 'int' gets the bits 0xffffffff{{.*}} [cuda-memset-value]
  cudaMemset(d, INT_MIN, n * sizeof(int));
  // CHECK: :[[@LINE-1]]:17: warning: cudaMemset sets bytes, not elements, so with 'INT_MIN' each 'int' gets the bits 0x00000000{{.*}} [cuda-memset-value]
  cudaMemset2D(s, pitch, 1000, n * sizeof(short), n);
  // CHECK: :[[@LINE-1]]:26: warning: cudaMemset2D sets bytes, not elements, so with '1000' each 'short' gets the bits 0xe8e8{{.*}} [cuda-memset-value]
}

void floats(float *d, int n) {
  cudaMemset(d, 1.0f, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:17: warning: cudaMemset sets bytes, not elements, so with '1.0f' each 'float' gets the bits 0x01010101; fill the buffer with a kernel or thrust::fill [cuda-memset-value]
  cudaMemset(d, 0.5, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:17: warning: cudaMemset sets bytes, not elements, so with '0.5' each 'float' gets the bits 0x00000000{{.*}} [cuda-memset-value]
  cudaMemset(d, -1.0f, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:17: warning: cudaMemset sets bytes, not elements, so with '-1.0f' each 'float' gets the bits 0xffffffff{{.*}} [cuda-memset-value]
  cudaMemset(d, FLT_MAX, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:17: warning: cudaMemset sets bytes, not elements, so with 'FLT_MAX' each 'float' does not get that value{{.*}} [cuda-memset-value]
}

template <class T> void fill(T *d, int value, int n) {
  cudaMemset(d, value, n * sizeof(T));
  // CHECK: :[[@LINE-1]]:17: warning: cudaMemset sets bytes, not elements, so with '1' each 'int' gets the bits 0x01010101; fill the buffer with a kernel or thrust::fill [cuda-memset-value]
  // CHECK: :[[@LINE+6]]:3: note: in this call to 'fill'
}

void throughHelper(char *flags, int *counts, int n) {
  fill(flags, 1, n);
  fill(counts, 0, n);
  fill(counts, 1, n);
}

void driver(int *d, int n) {
  cuMemsetD8((CUdeviceptr)d, 1, n * sizeof(int));
  // CHECK: :[[@LINE-1]]:30: warning: cuMemsetD8 sets bytes, not elements, so with '1' each 'int' gets the bits 0x01010101{{.*}} [cuda-memset-value]
}

// Silences

void bytePatterns(int *d, uint64_t *wide, float *f, int n) {
  cudaMemset(d, 0, n * sizeof(int));
  cudaMemset(d, -1, n * sizeof(int));
  cudaMemset(d, 0xFF, n * sizeof(int));
  cudaMemset(d, 255, n * sizeof(int));
  cudaMemset(d, 0x3f, n * sizeof(int));
  cudaMemset(d, 0x3f3f3f3f, n * sizeof(int));
  cudaMemset(d, 0x01, n * sizeof(int));
  cudaMemset(d, 0xFFFF, n * sizeof(int));
  cudaMemset(d, UINT_MAX, n * sizeof(int));
  cudaMemset(wide, ~0ULL, n * sizeof(uint64_t));
  cudaMemset(f, 0.0f, n * sizeof(float));
  cudaMemset(f, 0., n * sizeof(float));
  cudaMemset(f, -0.0f, n * sizeof(float));
}

#define ZERO 0.0f
constexpr float Nothing = 0;

template <class T> void zero(T *d, int n) {
  cudaMemset(d, T(0), n * sizeof(T));
  cudaMemset(d, T{}, n * sizeof(T));
  cudaMemset(d, (T)0.0, n * sizeof(T));
}

void zeroByAnotherName(float *d, int n) {
  cudaMemset(d, ZERO, n * sizeof(float));
  cudaMemset(d, Nothing, n * sizeof(float));
  zero(d, n);
}

void elementsOfOneByte(bool *flags, uint8_t *mask, uchar4 *pixels, void *raw, int n) {
  cudaMemset(flags, true, n);
  cudaMemset(mask, 1, n);
  cudaMemset(pixels, 1, n * sizeof(uchar4));
  cudaMemset(raw, 1, n);
}

void lowByteOnly(int *d, int n) {
  cudaMemset(d, 1, 1);
  cudaMemset2D(d, sizeof(int), 1, 1, n);
}

void unknownValues(int *d, float *f, int value, const float *initial, int n) {
  cudaMemset(d, value, n * sizeof(int));
  cudaMemset(f, initial[0], n * sizeof(float));
  cuMemsetD32((CUdeviceptr)d, 1, n);
}

static void fillWith(float *f, float value, int n) {
  cudaMemset(f, value, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:17: warning: cudaMemset sets bytes, not elements, so with '2.5f' {{.*}} [cuda-memset-value]
}

void floatsThroughNames(float *f, int n) {
  float start = 2.5f, zero = 0, cleared = 1;
  fillWith(f, start, n);
  cudaMemset(f, zero, n * sizeof(float));
  cleared = 0;
  cudaMemset(f, cleared, n * sizeof(float));
}

__global__ void fillKernel(float *values, float value) { values[threadIdx.x] = value; }
void fillFast(float *values, int n, float value) {
  if (value == 0)
    cudaMemset(values, int(value), n * sizeof(float));
  else
    fillKernel<<<1, n>>>(values, value);
}
void onlyZeroReachesTheMemset(float *values, int n) { fillFast(values, n, 1.0f); }

void untypedStorage(int width, int height) {
  void *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, width * sizeof(float), height);
  cudaMemset(image, 1, pitch * height);
  cudaMemset2D(image, pitch, 1, width * sizeof(float), height);
  // CHECK: :[[@LINE-1]]:30: warning: cudaMemset2D sets bytes, not elements, {{.*}} [cuda-memset-value]
  cudaFree(image);
}
