// RUN: %check --without=cuda-memory-leak --advice %s

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <string>
#include <vector>

constexpr cudaMemcpyKind Up = cudaMemcpyHostToDevice;
constexpr cudaMemcpyKind Down = cudaMemcpyDeviceToHost;

__constant__ float table[16];

// Warnings

void constantSizes(const float *from) {
  float host[8], *d;
  cudaMalloc(&d, 16 * sizeof(float));
  cudaMemcpy(d, from, 17 * sizeof(float), Up);
  // CHECK: :[[@LINE-1]]:23: warning: cudaMemcpy runs past the end of 'd', a buffer of 64 bytes; the call fails with cudaErrorInvalidValue; pass a size that fits, or enlarge the buffer [cuda-buffer-overflow]
  // CHECK: :[[@LINE-3]]:3: note: cudaMalloc allocates device memory here
  // CHECK: :[[@LINE-3]]:23: note: '16 * sizeof(float)' is the size that fits
  // FIX-NOTES: cudaMemcpy(d, from, 16 * sizeof(float), Up);
  cudaMemcpy(host, d, 16 * sizeof(float), Down);
  // CHECK: :[[@LINE-1]]:23: warning: cudaMemcpy runs past the end of 'host', a buffer of 32 bytes; it overwrites other host memory; pass a size that fits, or enlarge the buffer [cuda-buffer-overflow]
  // CHECK: :[[@LINE-9]]:9: note: 'host' is declared here, as pageable host memory
  // CHECK: :[[@LINE-3]]:23: note: 'sizeof(host)' is the size that fits
  // FIX-NOTES: cudaMemcpy(host, d, sizeof(host), Down);
  cudaMemcpyAsync(d, host, 9 * sizeof(float), Up);
  // CHECK: :[[@LINE-1]]:28: warning: cudaMemcpyAsync runs past the end of 'host', a buffer of 32 bytes{{.*}} [cuda-buffer-overflow]
  // FIX-NOTES: cudaMemcpyAsync(d, host, sizeof(host), Up);
  cudaMemset(d + 1, 0, 16 * sizeof(float));
  // CHECK: :[[@LINE-1]]:24: warning: cudaMemset runs past the end of 'd + 1', a buffer of 64 bytes{{.*}} [cuda-buffer-overflow]
  // FIX-NOTES: cudaMemset(d + 1, 0, 16 * sizeof(float));
}

void symbolicSizes(int n, int rows) {
  std::vector<int> host(n);
  int *d;
  cudaMalloc(&d, n * sizeof(int));
  cudaMemset(d, 0, (n + 1) * sizeof(int));
  // CHECK: :[[@LINE-1]]:20: warning: cudaMemset runs past the end of 'd'{{.*}} [cuda-buffer-overflow]
  // FIX-NOTES: cudaMemset(d, 0, n * sizeof(int));
  cudaMemset(d, 0, 2 * n * sizeof(int));
  // CHECK: :[[@LINE-1]]:20: warning: cudaMemset runs past the end of 'd'{{.*}} [cuda-buffer-overflow]
  // FIX-NOTES: cudaMemset(d, 0, n * sizeof(int));
}

void symbols(const float *from) {
  cudaMemcpyToSymbol(table, from, 32 * sizeof(float));
  // CHECK: :[[@LINE-1]]:35: warning: cudaMemcpyToSymbol runs past the end of 'table', a buffer of 64 bytes; the call fails with cudaErrorInvalidValue; pass a size that fits, or enlarge the buffer [cuda-buffer-overflow]
  // CHECK: :[[@LINE-40]]:20: note: 'table' is declared here, as a device variable
  // CHECK: :[[@LINE-3]]:35: note: 'sizeof(table)' is the size that fits
  // FIX-NOTES: cudaMemcpyToSymbol(table, from, sizeof(table));
  cudaMemcpyToSymbol(table, from, sizeof(table), sizeof(float));
  // CHECK: :[[@LINE-1]]:35: warning: cudaMemcpyToSymbol runs past the end of 'table', a buffer of 64 bytes{{.*}} [cuda-buffer-overflow]
}

void scalarOfAnotherType(const double *d) {
  float result;
  cudaMemcpy(&result, d, sizeof(double), Down);
  // CHECK: :[[@LINE-1]]:26: warning: cudaMemcpy runs past the end of '&result', a buffer of 4 bytes{{.*}} [cuda-buffer-overflow]
}

void driver(const float *from, int n) {
  CUdeviceptr d;
  cuMemAlloc(&d, n * sizeof(float));
  cuMemcpyHtoD(d, from, (n + 2) * sizeof(float));
  // CHECK: :[[@LINE-1]]:25: warning: cuMemcpyHtoD runs past the end of 'd'{{.*}} [cuda-buffer-overflow]
  // FIX-NOTES: cuMemcpyHtoD(d, from, n * sizeof(float));
}

void byteOffsetOnTypedPointer(float *d, float x, int k) {
  cudaMemcpy(d + k * sizeof(float), &x, sizeof(float), Up);
  // CHECK: :[[@LINE-1]]:14: warning: 'd + k * sizeof(float)' adds a byte count to a typed pointer, which multiplies it by the element's size again; cudaMemcpy uses the wrong part of the buffer, or runs past its end; add elements, or cast to 'char *' first [cuda-buffer-overflow]
  // FIX: cudaMemcpy((char *)d + k * sizeof(float), &x, sizeof(float), Up);
}

// Silences

void exactFits(const float *from, int n, int k) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(d + k, from, (n - k) * sizeof(float), Up);
  cudaMemcpy(d + n - 1, from, sizeof(float), Up);
  cudaMemcpy(d + n, from, 0, Up);
  cudaMemcpy(d, from, std::min(n + 1, k) * sizeof(float), Up);
  cudaMemcpy((char *)d + k * sizeof(float), from, sizeof(float), Up);
  cudaMemcpyToSymbol(table, from, sizeof(float), 15 * sizeof(float));
}

void paddingMayBeZero(int n, int padding, int batches) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  cudaMemset(d, 0, (n + padding) * sizeof(float));
  cudaMemset(d, 0, n * batches * sizeof(float));
}

void chunks(const float *from, int chunk) {
  float *d;
  cudaMalloc(&d, 4 * chunk * sizeof(float));
  for (int i = 0; i < 4; ++i)
    cudaMemcpy(d + i * chunk, from, chunk * sizeof(float), Up);
}

void grownOnDemand(const float *from, int n) {
  float *d;
  int capacity = n;
  cudaMalloc(&d, capacity * sizeof(float));
  const int needed = 2 * n;
  if (needed > capacity) {
    cudaFree(d);
    cudaMalloc(&d, needed * sizeof(float));
  }
  cudaMemcpy(d, from, needed * sizeof(float), Up);
}

void containersThatGrow(const float *d, int n) {
  std::vector<float> resized(1), reserved, inserted(1), appended;
  resized.resize(n + 1);
  cudaMemcpy(resized.data(), d, (n + 1) * sizeof(float), Down);
  reserved.reserve(8);
  cudaMemcpy(reserved.data(), d, 8 * sizeof(float), Down);
  inserted.insert(inserted.end(), 7, 0.f);
  cudaMemcpy(inserted.data(), d, 8 * sizeof(float), Down);
  for (int i = 0; i < 8; ++i)
    appended.push_back(0);
  cudaMemcpy(appended.data(), d, 8 * sizeof(float), Down);
}

void reallocated(const float *d) {
  float *host = (float *)malloc(sizeof(float));
  host = (float *)realloc(host, 8 * sizeof(float));
  cudaMemcpy(host, d, 8 * sizeof(float), Down);
}

void terminator(char *d, const std::string &text) {
  cudaMemcpy(d, text.c_str(), text.size() + 1, Up);
  cudaMemcpy(d, "abc", 4, Up);
}

struct Packet {
  int length;
  float payload[1];
};

void pastTheMemberButInTheObject(float *d, int n) {
  float grid[4][4] = {};
  cudaMemcpy(d, grid[0], sizeof(grid), Up);
  float3 point = {};
  cudaMemcpy(d, &point.x, 3 * sizeof(float), Up);
  Packet *packet = (Packet *)malloc(sizeof(Packet) + n * sizeof(float));
  cudaMemcpy(packet->payload, d, n * sizeof(float), Down);
}

extern __device__ float unsized[];

void sizeOutOfSight(const float *from) {
  cudaMemcpyToSymbol(unsized, from, 64 * sizeof(float));
}

void lastRowHasNoPadding(const float *d, int cols, int rows, int stride) {
  float *host = new float[(rows - 1) * stride + cols];
  cudaMemcpy2D(host, stride * sizeof(float), d, cols * sizeof(float), cols * sizeof(float), rows, Down);
}

template <class T> void onlyForNarrowTypes(const T *d) {
  float result;
  if (sizeof(T) <= sizeof(result))
    cudaMemcpy(&result, d, sizeof(T), Down);
}
template void onlyForNarrowTypes(const double *);
