// Every source of device memory, and every way in which the host touches it.
// RUN: %check --without=cuda-memory-leak %s

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <cublas_v2.h>
#include <cuda.h>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

struct Grid {
  int cells;
  float *values;
};

__device__ float table[8];

// Sources

float plain(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  return d[0];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at 'd[0]', which crashes; copy the data back with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
  // CHECK: :[[@LINE-3]]:3: note: cudaMalloc allocates device memory here
  // CHECK: :[[@LINE-4]]:3: note: managed memory can be used by the host once the device has finished with it
}

void pitched(int cols, int rows) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(float), rows);
  float *row = (float *)((char *)d + pitch);
  row[0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at 'row[0]', which crashes; copy the data over with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
  // CHECK: :[[@LINE-4]]:3: note: cudaMallocPitch allocates device memory here
}

float volume(int side) {
  cudaPitchedPtr d;
  cudaMalloc3D(&d, make_cudaExtent(side * sizeof(float), side, side));
  return *(float *)d.ptr;
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at '*(float *)d.ptr'{{.*}} [cuda-host-deref]
}

void streamOrdered(cudaMemPool_t pool, cudaStream_t stream) {
  int *a, *b;
  cudaMallocAsync(&a, sizeof(int), stream);
  cudaMallocFromPoolAsync(&b, sizeof(int), pool, stream);
  *a = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*a'{{.*}} [cuda-host-deref]
  // A pool that is out of sight may be on the host.
  *b = 1;
}

float symbolAddress() {
  float *d;
  cudaGetSymbolAddress((void **)&d, table);
  return d[1];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at 'd[1]', which crashes; copy the data back with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
  // CHECK: :[[@LINE-3]]:3: note: cudaGetSymbolAddress gives an address in device memory here
}

float driver() {
  CUdeviceptr d;
  cuMemAlloc(&d, 4 * sizeof(float));
  return ((float *)d)[1];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at '((float *)d)[1]'{{.*}} [cuda-host-deref]
}

// Operators

void operators(float *out) {
  float *d;
  cudaMalloc(&d, 8 * sizeof(float));
  out[0] = *d;
  // CHECK: :[[@LINE-1]]:12: warning: host code reads device memory at '*d'{{.*}} [cuda-host-deref]
  *(d + 2) = 0;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*(d + 2)'{{.*}} [cuda-host-deref]
  d[3] += 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code reads device memory at 'd[3]'{{.*}} [cuda-host-deref]
  d[4]++;
  // CHECK: :[[@LINE-1]]:3: warning: host code reads device memory at 'd[4]'{{.*}} [cuda-host-deref]
  float &element = d[5];
  out[1] = element;
  // CHECK: :[[@LINE-1]]:12: warning: host code reads device memory at 'element'{{.*}} [cuda-host-deref]
  // One warning covers a statement.
  d[6] = d[0] + d[1];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at 'd[0]'{{.*}} [cuda-host-deref]
}

void members(Grid local) {
  Grid *d;
  cudaMalloc(&d, sizeof(Grid));
  d->cells = 4;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at 'd->cells'{{.*}} [cuda-host-deref]
  local = *d;
  // CHECK: :[[@LINE-1]]:11: warning: host code reads device memory at '*d'{{.*}} [cuda-host-deref]
  *d = local;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*d'{{.*}} [cuda-host-deref]
}

void allocationIntoMember(int n) {
  Grid *d;
  cudaMalloc(&d, sizeof(Grid));
  cudaMalloc(&d->values, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:14: warning: cudaMalloc writes device memory at '&d->values' on the host, which crashes; copy the data over with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
  // CHECK: :[[@LINE-3]]:3: note: cudaMalloc allocates device memory here
  // CHECK: :[[@LINE-4]]:3: note: managed memory can be used by the host once the device has finished with it
}

void tableOfPointers(int rows, int cols) {
  float **d;
  cudaMalloc(&d, rows * sizeof(float *));
  for (int r = 0; r < rows; ++r)
    cudaMalloc(&d[r], cols * sizeof(float));
    // CHECK: :[[@LINE-1]]:16: warning: cudaMalloc writes device memory at '&d[r]' on the host{{.*}} [cuda-host-deref]
}

// The C library

void bytes(char *host, FILE *file) {
  char *d;
  cudaMalloc(&d, 64);
  memcpy(d, host, 64);
  // CHECK: :[[@LINE-1]]:10: warning: memcpy writes device memory at 'd' on the host, which crashes; copy the data over with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
  // CHECK: :[[@LINE-3]]:3: note: cudaMalloc allocates device memory here
  // CHECK: :[[@LINE-4]]:3: note: managed memory can be used by the host once the device has finished with it
  memcpy(host, d, 64);
  // CHECK: :[[@LINE-1]]:16: warning: memcpy reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
  memmove(host, d, 64);
  // CHECK: :[[@LINE-1]]:17: warning: memmove reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
  memset(d, 0, 64);
  // CHECK: :[[@LINE-1]]:10: warning: memset writes device memory at 'd' on the host{{.*}} [cuda-host-deref]
  host[0] = memcmp(host, d, 64) == 0;
  // CHECK: :[[@LINE-1]]:26: warning: memcmp reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
  fread(d, 1, 64, file);
  // CHECK: :[[@LINE-1]]:9: warning: fread writes device memory at 'd' on the host{{.*}} [cuda-host-deref]
  fwrite(d, 1, 64, file);
  // CHECK: :[[@LINE-1]]:10: warning: fwrite reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
}

void strings(char *host, FILE *file) {
  char *d;
  cudaMalloc(&d, 64);
  strcpy(d, "text");
  // CHECK: :[[@LINE-1]]:10: warning: strcpy writes device memory at 'd' on the host{{.*}} [cuda-host-deref]
  strncpy(host, d, 8);
  // CHECK: :[[@LINE-1]]:17: warning: strncpy reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
  strcat(d, host);
  // CHECK: :[[@LINE-1]]:10: warning: strcat writes device memory at 'd' on the host{{.*}} [cuda-host-deref]
  host[0] = strlen(d);
  // CHECK: :[[@LINE-1]]:20: warning: strlen reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
  host[1] = strcmp(host, d);
  // CHECK: :[[@LINE-1]]:26: warning: strcmp reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
  printf("%d %s\n", 1, d);
  // CHECK: :[[@LINE-1]]:24: warning: printf reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
  fprintf(file, "%.*s\n", 4, d);
  // CHECK: :[[@LINE-1]]:30: warning: fprintf reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
  snprintf(d, 64, "%d", 1);
  // CHECK: :[[@LINE-1]]:12: warning: snprintf writes device memory at 'd' on the host{{.*}} [cuda-host-deref]
  std::cout << d;
  // CHECK: :[[@LINE-1]]:16: warning: std::operator<< reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
  std::string copy(d);
  // CHECK: :[[@LINE-1]]:20: warning: host code reads device memory at 'd'{{.*}} [cuda-host-deref]
}

// The C++ library

float algorithms(float *host, int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  std::fill(d, d + n, 0.f);
  // CHECK: :[[@LINE-1]]:13: warning: std::fill writes device memory at 'd' on the host{{.*}} [cuda-host-deref]
  std::iota(d, d + n, 0.f);
  // CHECK: :[[@LINE-1]]:13: warning: std::iota writes device memory at 'd' on the host{{.*}} [cuda-host-deref]
  std::sort(d, d + n);
  // CHECK: :[[@LINE-1]]:13: warning: std::sort writes device memory at 'd' on the host{{.*}} [cuda-host-deref]
  std::copy(host, host + n, d);
  // CHECK: :[[@LINE-1]]:29: warning: std::copy writes device memory at 'd' on the host{{.*}} [cuda-host-deref]
  std::copy(d, d + n, host);
  // CHECK: :[[@LINE-1]]:13: warning: std::copy reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
  std::transform(host, host + n, d, [](float x) { return -x; });
  // CHECK: :[[@LINE-1]]:34: warning: std::transform writes device memory at 'd' on the host{{.*}} [cuda-host-deref]
  std::vector<float> copy(d, d + n);
  // CHECK: :[[@LINE-1]]:27: warning: host code reads device memory at 'd'{{.*}} [cuda-host-deref]
  std::swap(d[0], d[1]);
  // CHECK: :[[@LINE-1]]:13: warning: host code reads device memory at 'd[0]'{{.*}} [cuda-host-deref]
  host[0] = std::max(d[0], 1.f);
  // CHECK: :[[@LINE-1]]:22: warning: std::max reads device memory at 'd[0]' on the host{{.*}} [cuda-host-deref]
  return std::accumulate(d, d + n, 0.f);
  // CHECK: :[[@LINE-1]]:26: warning: std::accumulate reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
}

// cuBLAS

void scalarInHostMode(const float *x, float *y, int n) {
  cublasHandle_t handle;
  cublasCreate(&handle);
  float *d;
  cudaMalloc(&d, sizeof(float));
  cublasSdot(handle, n, x, 1, y, 1, d);
  // CHECK: :[[@LINE-1]]:37: warning: cublasSdot writes device memory at 'd' on the host, which crashes; pass a host variable, set CUBLAS_POINTER_MODE_DEVICE, or use managed memory [cuda-host-deref]
  // CHECK: :[[@LINE-3]]:3: note: cudaMalloc allocates device memory here
  // CHECK: :[[@LINE-4]]:3: note: managed memory can be used by the host once the device has finished with it
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasSaxpy(handle, n, d, x, 1, y, 1);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);
  cublasSaxpy(handle, n, d, x, 1, y, 1);
  // CHECK: :[[@LINE-1]]:26: warning: cublasSaxpy reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
}
