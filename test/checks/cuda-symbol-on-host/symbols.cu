// RUN: %check --advice %s

#include <cstdio>
#include <cstring>

struct Config {
  int steps;
  float rate;
};

__device__ int total;
__device__ float table[4];
__device__ float *cursor;
__constant__ Config config;

__global__ void step(const float *values) {
  total += table[0] + values[0] + *cursor + config.steps;
}

// Warnings

void readsAndWrites(const float *host) {
  total = 0;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes the __device__ variable 'total'; the device never sees the value; use cudaMemcpyToSymbol [cuda-symbol-on-host]
  // CHECK: :[[@LINE-14]]:16: note: 'total' is declared here
  printf("%d\n", total);
  // CHECK: :[[@LINE-1]]:18: warning: host code reads the __device__ variable 'total'; it never sees the device's value; use cudaMemcpyFromSymbol [cuda-symbol-on-host]
  // CHECK: :[[@LINE-17]]:16: note: 'total' is declared here
  config.rate = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes the __constant__ variable 'config'{{.*}} [cuda-symbol-on-host]
  for (int i = 0; i < 4; ++i)
    table[i] = host[i];
    // CHECK: :[[@LINE-1]]:5: warning: host code writes the __device__ variable 'table'{{.*}} [cuda-symbol-on-host]
  memcpy(table, host, sizeof(table));
  // CHECK: :[[@LINE-1]]:10: warning: host code writes the __device__ variable 'table'{{.*}} [cuda-symbol-on-host]
}

void allocation() {
  cudaMalloc(&cursor, sizeof(float));
  // CHECK: :[[@LINE-1]]:14: warning: host code writes the __device__ variable 'cursor'; the device never sees the value; use cudaMemcpyToSymbol [cuda-symbol-on-host]
  // CHECK: :[[@LINE-28]]:19: note: 'cursor' is declared here
}

void kernelArgument() {
  step<<<1, 1>>>(table);
  // CHECK: :[[@LINE-1]]:18: warning: the device is given the host's address of the __device__ variable 'table', and fails with cudaErrorIllegalAddress; get its address with cudaGetSymbolAddress, or name it in the kernel [cuda-symbol-on-host]
  // CHECK: :[[@LINE-35]]:18: note: 'table' is declared here
}

static void reset(int &counter) {
  counter = 0;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes the __device__ variable 'total'{{.*}} [cuda-symbol-on-host]
}
void throughReference() { reset(total); }

void copies(float *host, int *out, cudaStream_t s) {
  cudaMemcpy(table, host, sizeof(table), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:14: warning: cudaMemcpy is given the host's address of the __device__ variable 'table'; the call fails with cudaErrorInvalidValue; use cudaMemcpyToSymbol [cuda-symbol-on-host]
  // CHECK: :[[@LINE-47]]:18: note: 'table' is declared here
  // FIX: cudaMemcpyToSymbol(table, host, sizeof(table), 0, cudaMemcpyHostToDevice);
  cudaMemcpyAsync(out, &total, sizeof(int), cudaMemcpyDeviceToHost, s);
  // CHECK: :[[@LINE-1]]:24: warning: cudaMemcpyAsync is given the host's address of the __device__ variable 'total'{{.*}} [cuda-symbol-on-host]
  // FIX: cudaMemcpyFromSymbolAsync(out, total, sizeof(int), 0, cudaMemcpyDeviceToHost, s);
  cudaMemcpy(table + 1, host, sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:14: warning: cudaMemcpy is given the host's address of the __device__ variable 'table'{{.*}} [cuda-symbol-on-host]
  // FIX: cudaMemcpy(table + 1, host, sizeof(float), cudaMemcpyHostToDevice);
  cudaMemset(&total, 0, sizeof(int));
  // CHECK: :[[@LINE-1]]:14: warning: cudaMemset is given the host's address of the __device__ variable 'total'; the call fails with cudaErrorInvalidValue; use cudaGetSymbolAddress [cuda-symbol-on-host]
  // CHECK: :[[@LINE-58]]:16: note: 'total' is declared here
  // FIX: cudaMemset(&total, 0, sizeof(int));
}

// Silences

__managed__ int shared;
__device__ const int Limit = 8;
__constant__ const float Weights[2] = {1, 2};
__device__ int neverOnTheDevice;
__device__ int staged;

__global__ void useTheOthers() { shared = Limit + Weights[threadIdx.x] + staged; }

size_t notTheValue(void **address) {
  decltype(config) local = {};
  cudaGetSymbolAddress(address, table);
  return sizeof(table) / sizeof(table[0]) + local.steps;
}

float valuesThatTheHostHas() {
  shared = 1;
  neverOnTheDevice = 2;
  return Limit + Weights[1] + neverOnTheDevice;
}

void stagingArea() {
  staged = 3;
  cudaMemcpyToSymbol(staged, &staged, sizeof(int));
}

void realAddress() {
  float *address;
  cudaGetSymbolAddress((void **)&address, table);
  cudaMemset(address, 0, sizeof(table));
  step<<<1, 1>>>(address);
}

__host__ __device__ int onEitherSide(int fallback) {
#ifdef __CUDA_ARCH__
  return total;
#else
  return fallback;
#endif
}
int callsItOnTheHost() { return onEitherSide(0); }

__host__ __device__ float onlyCalledOnTheDevice() { return table[0]; }
template <class F> __global__ void apply(F f) { f(); }

void deviceLambdas() {
  apply<<<1, 1>>>([] __device__() { total = onlyCalledOnTheDevice(); });
}

__global__ void parent() { step<<<1, 1>>>(table); }
void launchFromTheDevice() { parent<<<1, 1>>>(); }
