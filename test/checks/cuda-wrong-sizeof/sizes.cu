// RUN: %check --without=cuda-memory-leak --advice %s

#include <array>
#include <cstdint>
#include <cuda.h>
#include <vector>

constexpr cudaMemcpyKind Up = cudaMemcpyHostToDevice;
constexpr cudaMemcpyKind Down = cudaMemcpyDeviceToHost;

struct Particle {
  float position[3], velocity[3];
};

template <class T> __global__ void clear(T *values, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    values[i] = T();
}

// Warnings

void ofPointer(float *d, const float *host, int n) {
  cudaMemcpy(d, host, sizeof(host), Up);
  // CHECK: :[[@LINE-1]]:23: warning: 'sizeof(host)' is the size of a pointer, not of the 'float' data that it points to; cudaMemcpy gets the wrong size; multiply the number of elements by their size [cuda-wrong-sizeof]
  // FIX: cudaMemcpy(d, host, sizeof(host), Up);
  Particle *particles, *one;
  cudaMalloc(&particles, n * sizeof(particles));
  // CHECK: :[[@LINE-1]]:26: warning: 'sizeof(particles)' is the size of a pointer, not of the 'Particle' data that it points to{{.*}} [cuda-wrong-sizeof]
  // FIX: cudaMalloc(&particles, n * sizeof(Particle));
  cudaMalloc(&one, sizeof(one));
  // CHECK: :[[@LINE-1]]:20: warning: 'sizeof(one)' is the size of a pointer, not of the 'Particle' data that it points to{{.*}} [cuda-wrong-sizeof]
}

void ofArrayParameter(int *d, const int host[64]) {
  cudaMemcpy(d, host, sizeof(host), Up);
  // CHECK: :[[@LINE-1]]:23: warning: 'sizeof(host)' is the size of a pointer, not of the 'int' data that it points to{{.*}} [cuda-wrong-sizeof]
}

void ofContainer(float *d, const std::vector<float> &v) {
  cudaMemcpy(d, v.data(), sizeof(v), Up);
  // CHECK: :[[@LINE-1]]:27: warning: 'sizeof(v)' is the size of the container object, not of its 'float' elements; cudaMemcpy gets the wrong size; multiply the number of elements by their size [cuda-wrong-sizeof]
  // FIX: cudaMemcpy(d, v.data(), v.size() * sizeof(float), Up);
  cudaMemcpy(d, v.data(), v.size() * sizeof(v), Up);
  // CHECK: :[[@LINE-1]]:27: warning: 'sizeof(v)' is the size of the container object, not of its 'float' elements{{.*}} [cuda-wrong-sizeof]
  // FIX: cudaMemcpy(d, v.data(), v.size() * sizeof(float), Up);
}

void ofNarrowerType(int n) {
  double *d;
  cudaMalloc(&d, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:18: warning: 'sizeof(float)' is less than the size of the buffer's 'double' elements; cudaMalloc gets the wrong size; multiply the number of elements by their size [cuda-wrong-sizeof]
  // FIX: cudaMalloc(&d, n * sizeof(double));
  clear<<<1, 32>>>(d, n);
}

void inVariable(int n) {
  std::vector<int64_t> host(n);
  const size_t size = n * sizeof(int);
  // FIX: const size_t size = n * sizeof(int64_t);
  CUdeviceptr d;
  cuMemAlloc(&d, n * sizeof(int64_t));
  cuMemcpyHtoD(d, host.data(), size);
  // CHECK: :[[@LINE-1]]:32: warning: 'sizeof(int)' is less than the size of the buffer's 'int64_t' elements; cuMemcpyHtoD gets the wrong size; multiply the number of elements by their size [cuda-wrong-sizeof]
  // CHECK: :[[@LINE-6]]:27: note: the size is taken here
}

void twice(float *d, int n) {
  size_t bytes = n * sizeof(float);
  cudaMemset(d, 0, bytes * sizeof(float));
  // CHECK: :[[@LINE-1]]:20: warning: 'bytes * sizeof(float)' is multiplied by the size of 'float' twice; cudaMemset gets a size that is too large; drop one sizeof [cuda-wrong-sizeof]
  // CHECK: :[[@LINE-3]]:22: note: it is already in bytes from here on
  // FIX-NOTES: size_t bytes = n;
}

// Silences

void equalSizes(int n) {
  float *a;
  double *b;
  float **c;
  cudaMalloc(&a, n * sizeof(int));
  cudaMalloc(&b, n * sizeof(double *));
  cudaMalloc(&c, n * sizeof(c));
  clear<<<1, 32>>>(a, n);
  clear<<<1, 32>>>(b, n);
  clear<<<1, 32>>>(c, n);
}

void vectorTypes(int n) {
  float *a;
  float4 *b;
  Particle *c;
  cudaMalloc(&a, n * sizeof(float4));
  cudaMalloc(&b, n * 4 * sizeof(float));
  cudaMalloc(&c, n * 6 * sizeof(float));
  clear<<<1, 32>>>(a, 4 * n);
  clear<<<1, 32>>>(b, n);
  clear<<<1, 32>>>(c, n);
}

void wholeArrays(float *d, const float (&reference)[8], const std::array<float, 8> &array) {
  cudaMemcpy(d, reference, sizeof(reference), Up);
  cudaMemcpy(d, array.data(), sizeof(array), Up);
  cudaMemcpy(d, reference, sizeof(reference) / sizeof(float) * sizeof(float), Up);
}

__device__ float *cursor;

void thePointerItself(float *d, float **slot, void *arguments) {
  cudaMemcpyToSymbol(cursor, &d, sizeof(d));
  cudaMemcpy(slot, &d, sizeof(d), Up);
  cudaMemcpy(arguments, &d, sizeof(d), Up);
}

void oneMember(const Particle *d) {
  float x;
  cudaMemcpy(&x, d, sizeof(float), Down);
}

void lowHalf(const int64_t *d) {
  int narrow;
  cudaMemcpy(&narrow, d, sizeof(int), Down);
}

void scratchReusedForNarrowerData(float *host, int n) {
  double *scratch;
  cudaMalloc(&scratch, n * sizeof(double));
  clear<<<1, 32>>>((float *)scratch, n);
  cudaMemcpy(host, scratch, n * sizeof(float), Down);
}

void roundedToWords(size_t bytes) {
  int *d;
  const size_t words = (bytes + sizeof(int) - 1) / sizeof(int);
  cudaMalloc(&d, words * sizeof(int));
}

void bytesOfAnObject(const Particle &p) {
  char *d;
  cudaMalloc(&d, sizeof(p) * sizeof(char));
}

__global__ void clearCounters(int *counters) { counters[threadIdx.x] = 0; }

void oneCounterForEachByte() {
  const size_t bytes = 32 * sizeof(int);
  int *counters;
  cudaMalloc(&counters, bytes * sizeof(int));
  clearCounters<<<1, bytes>>>(counters);
}
