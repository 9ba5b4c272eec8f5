// RUN: %check --without=cuda-memory-leak --advice %s

#include <cstdlib>
#include <cuda.h>

__constant__ float table[4];
__device__ float *cursor;
__global__ void fill(float *values) { values[threadIdx.x] = 1; }

constexpr size_t Bytes = 4 * sizeof(float);

// Warnings

void oneSideIsWrong(cudaStream_t s) {
  float host[4] = {}, *a, *b;
  cudaMalloc(&a, Bytes);
  cudaMalloc(&b, Bytes);
  cudaMemcpy(a, host, Bytes, cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:30: warning: 'cudaMemcpyDeviceToDevice' says that the source is on the device, but 'host' is pageable host memory; the call fails; correct the direction [cuda-copy-direction]
  // CHECK: :[[@LINE-5]]:9: note: 'host' is declared here, as pageable host memory
  // FIX: cudaMemcpy(a, host, Bytes, cudaMemcpyHostToDevice);
  cudaMemcpyAsync(b, a, Bytes, cudaMemcpyHostToDevice, s);
  // CHECK: :[[@LINE-1]]:32: warning: 'cudaMemcpyHostToDevice' says that the source is on the host, but 'a' is device memory; the result is undefined; correct the direction [cuda-copy-direction]
  // CHECK: :[[@LINE-8]]:3: note: cudaMalloc allocates device memory here
  // FIX: cudaMemcpyAsync(b, a, Bytes, cudaMemcpyDeviceToDevice, s);
  cudaMemcpy2D(host, Bytes, b, Bytes, Bytes, 1, cudaMemcpyHostToHost);
  // CHECK: :[[@LINE-1]]:49: warning: 'cudaMemcpyHostToHost' says that the source is on the host, but 'b' is device memory{{.*}} [cuda-copy-direction]
  // FIX: cudaMemcpy2D(host, Bytes, b, Bytes, Bytes, 1, cudaMemcpyDeviceToHost);
  cudaMemcpyToSymbol(table, host, Bytes, 0, cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:45: warning: 'cudaMemcpyDeviceToDevice' says that the source is on the device, but 'host' is pageable host memory{{.*}} [cuda-copy-direction]
  // FIX: cudaMemcpyToSymbol(table, host, Bytes, 0, cudaMemcpyHostToDevice);
}

void buffersAreSwapped() {
  float host[4] = {1, 2, 3, 4}, *d;
  cudaMalloc(&d, Bytes);
  cudaMemcpy(host, d, Bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:30: warning: 'cudaMemcpyHostToDevice' says that the destination is on the device, but 'host' is pageable host memory; the call fails; swap the buffers, or correct the direction [cuda-copy-direction]
  // CHECK: :[[@LINE-4]]:9: note: 'host' is declared here, as pageable host memory
  // CHECK: :[[@LINE-3]]:14: note: the destination comes first
  // FIX: cudaMemcpy(host, d, Bytes, cudaMemcpyHostToDevice);
  // FIX-NOTES: cudaMemcpy(d, host, Bytes, cudaMemcpyHostToDevice);
}

void kindIsReversed() {
  float result[4], *d;
  cudaMalloc(&d, Bytes);
  fill<<<1, 4>>>(d);
  cudaMemcpy(result, d, Bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:32: warning: 'cudaMemcpyHostToDevice' says that the destination is on the device, but 'result' is pageable host memory{{.*}} [cuda-copy-direction]
  // FIX-NOTES: cudaMemcpy(result, d, Bytes, cudaMemcpyDeviceToHost);
}

void addressOfPointer(float *host) {
  float *d;
  cudaMalloc(&d, Bytes);
  cudaMemcpy(&d, host, Bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:14: warning: '&d' is the address of the pointer, not of its data; cudaMemcpy fails with cudaErrorInvalidValue; pass 'd' [cuda-copy-direction]
  // FIX: cudaMemcpy(d, host, Bytes, cudaMemcpyHostToDevice);
}

void addressOfHostPointer(const float *d, float *host) {
  cudaMemcpy((void *)&host, d, Bytes, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:14: warning: '(void *)&host' is the address of the pointer, not of its data{{.*}} [cuda-copy-direction]
  // FIX: cudaMemcpy(host, d, Bytes, cudaMemcpyDeviceToHost);
}

void addressInMemset(float *d) {
  cudaMemset(&d, 0, Bytes);
  // CHECK: :[[@LINE-1]]:14: warning: '&d' is the address of the pointer, not of its data{{.*}} [cuda-copy-direction]
  // FIX: cudaMemset(d, 0, Bytes);
}

void kindAsOffset(const float *host) {
  cudaMemcpyToSymbol(table, host, Bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:42: warning: 'cudaMemcpyHostToDevice' stands in the place of the offset, so cudaMemcpyToSymbol takes it for a number of bytes; the data is shifted, or the call fails; put an offset of 0 first [cuda-copy-direction]
  // FIX: cudaMemcpyToSymbol(table, host, Bytes, 0, cudaMemcpyHostToDevice);
}

static void upload(float *to, const float *from) {
  cudaMemcpy(to, from, Bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:31: warning: 'cudaMemcpyHostToDevice' says that the destination is on the device, but 'to' is pageable host memory{{.*}} [cuda-copy-direction]
  // FIX: cudaMemcpy(to, from, Bytes, cudaMemcpyHostToDevice);
}

void kindSuitsAnotherCaller() {
  float host[4] = {}, other[4], *d;
  cudaMalloc(&d, Bytes);
  upload(d, host);
  upload(other, host);
}

void driver() {
  float host[4] = {}, other[4];
  cuMemcpyDtoH(other, (CUdeviceptr)host, Bytes);
  // CHECK: :[[@LINE-1]]:3: warning: cuMemcpyDtoH says that the source is on the device, but '(CUdeviceptr)host' is pageable host memory{{.*}} [cuda-copy-direction]
}

// Silences

void eitherKindSuits() {
  float host[4] = {}, *d, *managed;
  cudaMalloc(&d, Bytes);
  cudaMallocManaged(&managed, Bytes);
  cudaMemcpy(d, host, Bytes, cudaMemcpyDefault);
  cudaMemcpy(managed, host, Bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(managed, host, Bytes, cudaMemcpyHostToHost);
  cudaMemcpy(d, managed, Bytes, cudaMemcpyDeviceToDevice);
}

void mappedMemory(float *d) {
  float *pinned, *alias;
  cudaHostAlloc(&pinned, Bytes, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&alias, pinned, 0);
  cudaMemcpy(d, alias, Bytes, cudaMemcpyDeviceToDevice);
  cudaMemcpy(d, pinned, Bytes, cudaMemcpyHostToDevice);
  cudaMemset(pinned, 0, Bytes);
}

void kindFollowsTheFlag(bool onDevice) {
  float host[4] = {}, *p;
  if (onDevice)
    cudaMalloc(&p, Bytes);
  else
    p = (float *)malloc(Bytes);
  cudaMemcpy(p, host, Bytes, onDevice ? cudaMemcpyHostToDevice : cudaMemcpyHostToHost);
}

struct Planes {
  float *first, *second;
};

void pointersAreTheData(Planes *d, float **slots, void *raw) {
  Planes host;
  cudaMalloc(&host.first, Bytes);
  cudaMalloc(&host.second, Bytes);
  cudaMemcpy(&d->first, &host.first, sizeof(float *), cudaMemcpyHostToDevice);
  cudaMemcpy(slots, &host.first, 2 * sizeof(float *), cudaMemcpyHostToDevice);
  cudaMemcpy(raw, &host.first, sizeof(Planes), cudaMemcpyHostToDevice);
  cudaMemcpy(&host.first, &d->second, sizeof(float *), cudaMemcpyDeviceToHost);
  cudaMemcpyToSymbol(cursor, &host.second, sizeof(float *));
}

void symbolAndDeviceMemory() {
  float *d, *address;
  cudaMalloc(&d, Bytes);
  cudaMemcpyToSymbol(table, d, Bytes, 0, cudaMemcpyDeviceToDevice);
  cudaGetSymbolAddress((void **)&address, table);
  cudaMemcpy(d, address, Bytes, cudaMemcpyDeviceToDevice);
}

void nothingToCopy(float *d) {
  float host[4];
  cudaMemcpy(d, host, 0, cudaMemcpyHostToDevice);
}
