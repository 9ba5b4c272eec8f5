// RUN: %check --without=cuda-memory-leak %s

#include <cuda.h>
#include <memory>

constexpr size_t Bytes = 4 * sizeof(float);

__global__ void scale(float *values) { values[threadIdx.x] *= 2; }
__global__ void outOfSight(float *values);

void uses(float *host) {
  float *d;
  cudaMalloc(&d, Bytes);
  float *alias = d + 1;
  cudaFree(d);
  scale<<<1, 4>>>(d);
  // CHECK: :[[@LINE-1]]:19: warning: 'd' is used after its memory was freed, so it may crash or hold other data; free it once, after the last use [cuda-use-after-free]
  // CHECK: :[[@LINE-10]]:40: note: the kernel uses it here
  // CHECK: :[[@LINE-4]]:3: note: it is freed here
  // CHECK: :[[@LINE-7]]:3: note: cudaMalloc allocates device memory here
  outOfSight<<<1, 4>>>(d);
  // CHECK: :[[@LINE-1]]:24: warning: 'd' is used after its memory was freed, so it may crash or hold other data{{.*}} [cuda-use-after-free]
  cudaMemcpy(host, alias, sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:20: warning: 'alias' is used after its memory was freed; cudaMemcpy fails, or hits a newer buffer; free it once, after the last use [cuda-use-after-free]
  // CHECK: :[[@LINE-10]]:3: note: it is freed here
  // CHECK: :[[@LINE-13]]:3: note: cudaMalloc allocates device memory here
  cudaMemset(d, 0, Bytes);
  // CHECK: :[[@LINE-1]]:14: warning: 'd' is used after its memory was freed{{.*}} [cuda-use-after-free]
  cudaFree(d);
  // CHECK: :[[@LINE-1]]:12: warning: 'd' is freed a second time; the call fails, or frees a newer buffer at the same address; free it once, after the last use [cuda-use-after-free]
  // CHECK: :[[@LINE-16]]:3: note: it is freed here
  // CHECK: :[[@LINE-19]]:3: note: cudaMalloc allocates device memory here
}

float onTheHost() {
  float *managed, *pinned;
  cudaMallocManaged(&managed, Bytes);
  cudaMallocHost(&pinned, Bytes);
  cudaFree(managed);
  cudaFreeHost(pinned);
  *pinned = 1;
  // CHECK: :[[@LINE-1]]:3: warning: '*pinned' is used after its memory was freed, so it may crash or hold other data{{.*}} [cuda-use-after-free]
  return *managed;
  // CHECK: :[[@LINE-1]]:10: warning: '*managed' is used after its memory was freed, so it may crash or hold other data{{.*}} [cuda-use-after-free]
}

float afterReset() {
  float *managed;
  cudaMallocManaged(&managed, Bytes);
  cudaDeviceReset();
  return *managed;
  // CHECK: :[[@LINE-1]]:10: warning: '*managed' is used after its memory was freed, so it may crash or hold other data; reset the device after the last use [cuda-use-after-free]
  // CHECK: :[[@LINE-3]]:3: note: cudaDeviceReset frees all the device's memory here
  // CHECK: :[[@LINE-5]]:3: note: cudaMallocManaged allocates managed memory here
}

void freedInTheLoop() {
  float *d;
  cudaMalloc(&d, Bytes);
  for (int step = 0; step < 3; ++step) {
    scale<<<1, 4>>>(d);
    // CHECK: :[[@LINE-1]]:21: warning: 'd' is used after its memory was freed, so it may crash or hold other data{{.*}} [cuda-use-after-free]
    cudaFree(d);
    // CHECK: :[[@LINE-1]]:14: warning: 'd' is freed a second time{{.*}} [cuda-use-after-free]
  }
}

struct Buffer {
  Buffer() { cudaMalloc(&values, Bytes); }
  ~Buffer() {
    cudaFree(values);
    // CHECK: :[[@LINE-1]]:14: warning: 'values' is freed a second time{{.*}} [cuda-use-after-free]
  }
  float *values;
};

static void inspect(Buffer) {}

void copiedOwner() {
  Buffer buffer;
  inspect(buffer);
  scale<<<1, 4>>>(buffer.values);
  // CHECK: :[[@LINE-1]]:19: warning: 'buffer.values' is used after its memory was freed, so it may crash or hold other data; keep its owner alive, and do not copy an owner that frees [cuda-use-after-free]
  // CHECK: :[[@LINE-76]]:40: note: the kernel uses it here
  // CHECK: :[[@LINE-14]]:5: note: it is freed here
  // CHECK: :[[@LINE-5]]:11: note: in this call to the destructor of 'Buffer'
  // CHECK: :[[@LINE-18]]:14: note: cudaMalloc allocates device memory here
  // CHECK: :[[@LINE-8]]:10: note: in this call to the constructor of 'Buffer'
}

void pointerOutlivesItsOwner() {
  float *d = Buffer().values;
  scale<<<1, 4>>>(d);
  // CHECK: :[[@LINE-1]]:19: warning: 'd' is used after its memory was freed, so it may crash or hold other data{{.*}} [cuda-use-after-free]
}

void streamOrdered(cudaStream_t s) {
  float *d;
  cudaMallocAsync(&d, Bytes, s);
  cudaFreeAsync(d, s);
  scale<<<1, 4, 0, s>>>(d);
  // CHECK: :[[@LINE-1]]:25: warning: 'd' is used after its memory was freed, so it may crash or hold other data{{.*}} [cuda-use-after-free]
}

void driver(const float *host) {
  CUdeviceptr d;
  cuMemAlloc(&d, Bytes);
  cuMemFree(d);
  cuMemcpyHtoD(d, host, Bytes);
  // CHECK: :[[@LINE-1]]:16: warning: 'd' is used after its memory was freed{{.*}} [cuda-use-after-free]
}

#ifdef __clang__
__attribute__((annotate("cuda_frees_device")))
#endif
void poolGive(void *memory);

void declaredWrapper() {
  float *d;
  cudaMalloc(&d, Bytes);
  poolGive(d);
  scale<<<1, 4>>>(d);
  // CHECK: :[[@LINE-1]]:19: warning: 'd' is used after its memory was freed, so it may crash or hold other data{{.*}} [cuda-use-after-free]
}

void halfASwap() {
  float *previous, *next;
  cudaMalloc(&previous, Bytes);
  cudaMalloc(&next, Bytes);
  for (int step = 0; step < 10; ++step)
    previous = next;
  cudaFree(previous);
  cudaFree(next);
  // CHECK: :[[@LINE-1]]:12: warning: 'next' is freed a second time{{.*}} [cuda-use-after-free]
}

struct FreesFloats {
  void operator()(float *p) const { cudaFree(p); }
};

void keptAcrossAReset(size_t bytes) {
  float *first, *second;
  cudaMalloc(&first, bytes);
  cudaMalloc(&second, bytes);
  std::unique_ptr<float, FreesFloats> owner(first);
  owner.reset(second);
  cudaMemset(first, 0, bytes);
  // CHECK: :[[@LINE-1]]:14: warning: 'first' is used after its memory was freed{{.*}} [cuda-use-after-free]
  // CHECK: :[[@LINE-3]]:{{[0-9]+}}: note: it is freed here
  owner = std::unique_ptr<float, FreesFloats>();
  cudaMemset(second, 0, bytes);
  // CHECK: :[[@LINE-1]]:14: warning: 'second' is used after its memory was freed{{.*}} [cuda-use-after-free]
}
