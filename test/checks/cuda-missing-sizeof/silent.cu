// Sizes that are bytes, or may be, though no sizeof stands in the call.
// RUN: %check --without=cuda-memory-leak %s

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <string>
#include <vector>

template <class T> __global__ void clear(T *values, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    values[i] = T();
}

void sizeofElsewhere(int n) {
  const size_t each = sizeof(float), size = n * each;
  float *a, *b;
  cudaMalloc(&a, size);
  size_t scaledLater = n;
  scaledLater *= sizeof(float);
  cudaMalloc(&b, scaledLater);
  clear<<<1, 32>>>(a, n);
  clear<<<1, 32>>>(b, n);
}

void literalElementSize(int n) {
  float *a, *b, *c;
  cudaMalloc(&a, 4 * n);
  cudaMalloc(&b, n << 2);
  cudaMalloc(&c, 4);
  clear<<<1, 32>>>(a, n);
  clear<<<1, 32>>>(b, n);
  clear<<<1, 32>>>(c, 1);
}

void literalThatFits(float *d) {
  float host[16] = {};
  cudaMemcpy(d, host, 64, cudaMemcpyHostToDevice);
}

void countFromSize() {
  const int n = 4096;
  float *a;
  double *b;
  cudaMalloc(&a, n);
  cudaMalloc(&b, n);
  clear<<<1, 32>>>(a, n / sizeof(float));
  clear<<<1, 32>>>(b, n / 8);
}

void elementsOfOneByte(int n, const std::string &text) {
  unsigned char *a;
  bool *b;
  char *c;
  cudaMalloc(&a, n);
  cudaMalloc(&b, n);
  cudaMalloc(&c, text.size() + 1);
  cudaMemcpy(c, text.c_str(), text.size() + 1, cudaMemcpyHostToDevice);
  clear<<<1, 32>>>(a, n);
  clear<<<1, 32>>>(b, n);
}

void bytesIntoWords(const std::vector<uint8_t> &file) {
  uint32_t *d;
  cudaMalloc(&d, file.size());
  cudaMemcpy(d, file.data(), file.size(), cudaMemcpyHostToDevice);
}

void headerAndPayload(int n, size_t headerBytes) {
  float *a, *b;
  cudaMalloc(&a, headerBytes + n * sizeof(float));
  // n values, and a flag for each.
  cudaMalloc(&b, n * sizeof(float) + n);
  clear<<<1, 32>>>(b, n);
}

void roundedUp(int n) {
  float *d;
  cudaMalloc(&d, (n * sizeof(float) + 255) / 256 * 256);
  clear<<<1, 32>>>(d, n);
}

void bitmap(int n, float *values) {
  uint32_t *bits;
  cudaMalloc(&bits, (n + 31) / 32 * 4);
  cudaMemset(bits, 0, n / 8);
  clear<<<1, 32>>>(values, n);
}

__device__ float table[32];

void sizeQueries(FILE *file) {
  size_t n, free, total;
  float *a, *b, *c;
  cudaGetSymbolSize(&n, table);
  cudaMalloc(&a, n);
  cudaMemGetInfo(&free, &total);
  cudaMalloc(&b, free / 2);
  long length = ftell(file);
  cudaMalloc(&c, length);
}

void pitchTimesRows(int cols, int rows) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(float), rows);
  cudaMemset(d, 0, pitch * rows);
}

void namesAndRoundNumbers() {
  const size_t workspace = 4000, numBytes = 1000, size = 64 << 20;
  float *a, *b, *c;
  cudaMalloc(&a, workspace);
  cudaMalloc(&b, numBytes);
  cudaMalloc(&c, size);
}

void unknownOrigin(float *d, const float *host, size_t count) {
  cudaMemcpy(d, host, count, cudaMemcpyHostToDevice);
}

void bandwidthSweep(float *d, const float *host) {
  for (size_t n = 1024; n <= 1 << 24; n *= 2)
    cudaMemcpy(d, host, n, cudaMemcpyHostToDevice);
}

void arena(int n) {
  char *all;
  cudaMalloc(&all, n * (sizeof(float) + 1));
  clear<<<1, 32>>>((float *)all, n);
  cudaMemset(all + n * sizeof(float), 0, n);
}

void driverCountsWords(int n) {
  CUdeviceptr d;
  cuMemAlloc(&d, n * sizeof(int));
  cuMemsetD32(d, 0, n);
}

__global__ void flags(char *out) {
  extern __shared__ char seen[];
  seen[threadIdx.x] = 1;
  out[threadIdx.x] = seen[threadIdx.x];
}

void sharedBytes(char *d, float *e, int threads, cudaStream_t stream) {
  flags<<<1, threads, threads>>>(d);
  clear<<<1, threads, 0, stream>>>(e, threads);
}

size_t widthOfType(int type);

void elementSizeAtRunTime(int n, int type) {
  float *d;
  cudaMalloc(&d, n * widthOfType(type));
  clear<<<1, 32>>>(d, n);
}

void hostOnlyCodeIsLeftAlone(float *to, const std::vector<float> &from) {
  memcpy(to, from.data(), from.size());
}
