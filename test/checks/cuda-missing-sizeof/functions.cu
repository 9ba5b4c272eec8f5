// Every function that takes bytes, and every kind of evidence for a count.
// RUN: %check --without=cuda-memory-leak %s

#include <array>
#include <cstdlib>
#include <cuda.h>
#include <vector>

constexpr int N = 1000;
__constant__ float weights[N];

// Functions

void allocators(cudaMemPool_t pool, cudaStream_t stream) {
  float *a, *b, *c, *d, *e, *f;
  cudaMalloc(&a, N);
  // CHECK: :[[@LINE-1]]:18: warning: cudaMalloc takes its size in bytes, but 'N' counts 'float' elements; only a quarter of the buffer is allocated [cuda-missing-sizeof]
  // CHECK: :[[@LINE-9]]:15: note: 'N' is a constant with no sizeof in it
  // FIX: cudaMalloc(&a, N * sizeof(float));
  cudaMallocManaged(&b, N);
  // CHECK: :[[@LINE-1]]:25: warning: cudaMallocManaged takes {{.*}} 'N' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMallocManaged(&b, N * sizeof(float));
  cudaMallocHost(&c, N);
  // CHECK: :[[@LINE-1]]:22: warning: cudaMallocHost takes {{.*}} 'N' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMallocHost(&c, N * sizeof(float));
  cudaHostAlloc(&d, N, cudaHostAllocDefault);
  // CHECK: :[[@LINE-1]]:21: warning: cudaHostAlloc takes {{.*}} 'N' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaHostAlloc(&d, N * sizeof(float), cudaHostAllocDefault);
  cudaMallocAsync(&e, N, stream);
  // CHECK: :[[@LINE-1]]:23: warning: cudaMallocAsync takes {{.*}} 'N' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMallocAsync(&e, N * sizeof(float), stream);
  cudaMallocFromPoolAsync(&f, N, pool, stream);
  // CHECK: :[[@LINE-1]]:31: warning: cudaMallocFromPoolAsync takes {{.*}} 'N' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMallocFromPoolAsync(&f, N * sizeof(float), pool, stream);
}

void copiesAndSets(double *other, int n, cudaStream_t stream) {
  double *d, *host = new double[n];
  cudaMalloc(&d, n * sizeof(double));
  cudaMemcpy(d, host, n, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:23: warning: cudaMemcpy takes its size in bytes, but 'n' counts 'double' elements; only an eighth of the data is copied [cuda-missing-sizeof]
  // CHECK: :[[@LINE-3]]:3: note: the same number of elements is measured in bytes here
  // FIX: cudaMemcpy(d, host, n * sizeof(double), cudaMemcpyHostToDevice);
  cudaMemcpyAsync(host, d, n, cudaMemcpyDeviceToHost, stream);
  // CHECK: :[[@LINE-1]]:28: warning: cudaMemcpyAsync takes {{.*}} 'n' counts 'double' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemcpyAsync(host, d, n * sizeof(double), cudaMemcpyDeviceToHost, stream);
  cudaMemcpyPeer(other, 1, d, 0, n);
  // CHECK: :[[@LINE-1]]:34: warning: cudaMemcpyPeer takes {{.*}} 'n' counts 'double' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemcpyPeer(other, 1, d, 0, n * sizeof(double));
  cudaMemset(d, 0, n);
  // CHECK: :[[@LINE-1]]:20: warning: cudaMemset takes its size in bytes, but 'n' counts 'double' elements; only an eighth of the buffer is set [cuda-missing-sizeof]
  // CHECK: :[[@LINE-13]]:3: note: the same number of elements is measured in bytes here
  // FIX: cudaMemset(d, 0, n * sizeof(double));
  cudaMemsetAsync(d, 0, n, stream);
  // CHECK: :[[@LINE-1]]:25: warning: cudaMemsetAsync takes {{.*}} 'n' counts 'double' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemsetAsync(d, 0, n * sizeof(double), stream);
  cudaHostRegister(host, n, cudaHostRegisterDefault);
  // CHECK: :[[@LINE-1]]:26: warning: cudaHostRegister takes its size in bytes, but 'n' counts 'double' elements; only an eighth of the buffer is registered [cuda-missing-sizeof]
  // CHECK: :[[@LINE-21]]:22: note: the same number of elements is measured in bytes here
  // FIX: cudaHostRegister(host, n * sizeof(double), cudaHostRegisterDefault);
}

void symbols(float *host) {
  cudaMemcpyToSymbol(weights, host, N);
  // CHECK: :[[@LINE-1]]:37: warning: cudaMemcpyToSymbol takes its size in bytes, but 'N' counts 'float' elements; only a quarter of the data is copied [cuda-missing-sizeof]
  // CHECK: :[[@LINE-56]]:20: note: 'weights' has room for that many elements
  // FIX: cudaMemcpyToSymbol(weights, host, N * sizeof(float));
  cudaMemcpyFromSymbol(host, weights, N);
  // CHECK: :[[@LINE-1]]:39: warning: cudaMemcpyFromSymbol takes {{.*}} 'N' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemcpyFromSymbol(host, weights, N * sizeof(float));
}

__global__ void reverse(int *values) {
  extern __shared__ int tile[];
  tile[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

void sharedMemory(int *d, int threads) {
  reverse<<<1, threads, threads>>>(d);
  // CHECK: :[[@LINE-1]]:25: warning: a launch takes its shared memory size in bytes, but 'threads' counts 'int' elements; only a quarter of the shared array is allocated [cuda-missing-sizeof]
  // CHECK: :[[@LINE-8]]:3: note: the count bounds the index in 'tile[threadIdx.x]'
  // FIX: reverse<<<1, threads, threads * sizeof(int)>>>(d);
}

void driver(int n) {
  std::vector<float> host(n);
  CUdeviceptr d;
  cuMemAlloc(&d, n);
  // CHECK: :[[@LINE-1]]:18: warning: cuMemAlloc takes {{.*}} 'n' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cuMemAlloc(&d, n * sizeof(float));
  cuMemcpyHtoD(d, host.data(), n);
  // CHECK: :[[@LINE-1]]:32: warning: cuMemcpyHtoD takes {{.*}} 'n' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cuMemcpyHtoD(d, host.data(), n * sizeof(float));
}

// Evidence

__global__ void bounded(short *values, int total) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < total)
    values[i] = 0;
}

void boundsAnIndexInAKernel(int amount) {
  short *d;
  cudaMalloc(&d, amount);
  // CHECK: :[[@LINE-1]]:18: warning: cudaMalloc takes its size in bytes, but 'amount' counts 'short' elements; only half of the buffer is allocated [cuda-missing-sizeof]
  // CHECK: :[[@LINE-7]]:5: note: the count bounds the index in 'values[i]'
  // FIX: cudaMalloc(&d, amount * sizeof(short));
  bounded<<<(amount + 255) / 256, 256>>>(d, amount);
}

__global__ void unbounded(int *values) { values[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void sizesALaunch(int x, int y) {
  int *d;
  cudaMalloc(&d, x * y);
  // CHECK: :[[@LINE-1]]:18: warning: cudaMalloc takes its size in bytes, but 'x * y' counts 'int' elements; only a quarter of the buffer is allocated [cuda-missing-sizeof]
  // CHECK: :[[@LINE-6]]:42: note: the count bounds the index in 'values[blockIdx.x * blockDim.x + threadIdx.x]'
  // FIX: cudaMalloc(&d, x * y * sizeof(int));
  unbounded<<<x, y>>>(d);
}

void boundsAnIndexOnTheHost(float *d, float *host, int amount) {
  for (int i = 0; i < amount; ++i)
    host[i] = i;
  cudaMemcpy(d, host, amount, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:23: warning: cudaMemcpy takes {{.*}} 'amount' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemcpy(d, host, amount * sizeof(float), cudaMemcpyHostToDevice);
}

void scaledElsewhere(float *d, float *e, int amount) {
  cudaMemset(d, 0, amount);
  // CHECK: :[[@LINE-1]]:20: warning: cudaMemset takes its size in bytes, but 'amount' counts 'float' elements; only a quarter of the buffer is set [cuda-missing-sizeof]
  // CHECK: :[[@LINE+2]]:20: note: the count is turned into bytes here, in 'amount * sizeof(float)'
  // FIX: cudaMemset(d, 0, amount * sizeof(float));
  cudaMemset(e, 0, amount * sizeof(float));
}

void lengthOfAnArray(float3 *d) {
  float3 points[10] = {};
  cudaMemcpy(d, points, 10, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:25: warning: cudaMemcpy takes its size in bytes, but '10' counts 'float3' elements; only 1/12 of the data is copied [cuda-missing-sizeof]
  // CHECK: :[[@LINE-3]]:10: note: 'points' has room for that many elements
  // FIX: cudaMemcpy(d, points, 10 * sizeof(float3), cudaMemcpyHostToDevice);
  cudaMemcpy(d, points, sizeof(points) / sizeof(points[0]), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:25: warning: cudaMemcpy takes {{.*}} 'sizeof(points) / sizeof(points[0])' counts 'float3' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemcpy(d, points, sizeof(points) / sizeof(points[0]) * sizeof(float3), cudaMemcpyHostToDevice);
}

void sizeOfAContainer(int *d, const std::vector<int> &v, const std::array<int, 6> &a) {
  cudaMemcpy(d, v.data(), v.size(), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:27: warning: cudaMemcpy takes {{.*}} 'v.size()' counts 'int' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemcpy(d, v.data(), v.size() * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(d, &a[0], a.size(), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:24: warning: cudaMemcpy takes {{.*}} 'a.size()' counts 'int' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemcpy(d, &a[0], a.size() * sizeof(int), cudaMemcpyHostToDevice);
}

void differenceOfPointers(int *d, const int *begin, const int *end) {
  cudaMemcpy(d, begin, end - begin, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:24: warning: cudaMemcpy takes {{.*}} 'end - begin' counts 'int' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemcpy(d, begin, (end - begin) * sizeof(int), cudaMemcpyHostToDevice);
}
