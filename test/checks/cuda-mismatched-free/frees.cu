// RUN: %check --without=cuda-memory-leak --advice %s

#include <cstdlib>
#include <cuda.h>
#include <memory>
#include <vector>

#define CHECKED(call) ((call) == cudaSuccess ? (void)0 : abort())

constexpr size_t Bytes = 4 * sizeof(float);

// Warnings

void cudaMemory() {
  float *device, *managed, *pinned, *mapped;
  cudaMalloc(&device, Bytes);
  cudaMallocManaged(&managed, Bytes);
  cudaMallocHost(&pinned, Bytes);
  cudaHostAlloc(&mapped, Bytes, cudaHostAllocMapped);
  free(device);
  // CHECK: :[[@LINE-1]]:8: warning: free cannot release 'device', which is device memory; the program crashes; use cudaFree [cuda-mismatched-free]
  // CHECK: :[[@LINE-6]]:3: note: cudaMalloc allocates device memory here
  // FIX: cudaFree(device);
  CHECKED(cudaFreeHost(managed));
  // CHECK: :[[@LINE-1]]:24: warning: cudaFreeHost cannot release 'managed', which is managed memory; the call fails with cudaErrorInvalidValue; use cudaFree [cuda-mismatched-free]
  // CHECK: :[[@LINE-9]]:3: note: cudaMallocManaged allocates managed memory here
  // FIX: CHECKED(cudaFree(managed));
  cudaFree(pinned);
  // CHECK: :[[@LINE-1]]:12: warning: cudaFree cannot release 'pinned'{{.*}} [cuda-mismatched-free]
  // FIX: cudaFreeHost(pinned);
  delete[] mapped;
  // CHECK: :[[@LINE-1]]:12: warning: delete[] cannot release 'mapped'{{.*}} [cuda-mismatched-free]
  // FIX: cudaFreeHost(mapped);
}

void hostMemory() {
  float *a = (float *)malloc(Bytes), *b = new float[4], *c = new float;
  CHECKED(cudaFree(a));
  // CHECK: :[[@LINE-1]]:20: warning: cudaFree cannot release 'a'{{.*}} [cuda-mismatched-free]
  // FIX: {{^}}  free(a);
  cudaFree(b);
  // CHECK: :[[@LINE-1]]:12: warning: cudaFree cannot release 'b'{{.*}} [cuda-mismatched-free]
  // FIX: delete[] b;
  cudaFreeHost(c);
  // CHECK: :[[@LINE-1]]:16: warning: cudaFreeHost cannot release 'c'{{.*}} [cuda-mismatched-free]
  // FIX: delete c;
}

void neverAllocated() {
  float stack[4];
  std::vector<float> vector(4);
  cudaFree(stack);
  // CHECK: :[[@LINE-1]]:12: warning: cudaFree is given 'stack', which is a variable or an array, and was never allocated; the call fails with cudaErrorInvalidValue; remove the call [cuda-mismatched-free]
  // CHECK: :[[@LINE-4]]:9: note: 'stack' is declared here, as pageable host memory
  cudaFreeHost(vector.data());
  // CHECK: :[[@LINE-1]]:16: warning: cudaFreeHost is given 'vector.data()'{{.*}} [cuda-mismatched-free]
}

void wrongAddresses() {
  float *a, *b;
  cudaMalloc(&a, Bytes);
  cudaMalloc(&b, Bytes);
  cudaFree(&a);
  // CHECK: :[[@LINE-1]]:12: warning: cudaFree is given '&a', the address of the pointer; the call fails with cudaErrorInvalidValue; pass 'a' [cuda-mismatched-free]
  // CHECK: :[[@LINE-4]]:3: note: cudaMalloc allocates device memory here
  // FIX: cudaFree(a);
  b += 1;
  cudaFree(b);
  // CHECK: :[[@LINE-1]]:12: warning: cudaFree is given 'b', which points inside its buffer; the call fails with cudaErrorInvalidValue; free the address that the allocation returned [cuda-mismatched-free]
  // CHECK: :[[@LINE-8]]:3: note: cudaMalloc allocates device memory here
}

void smartPointers() {
  float *a, *b, *c;
  cudaMalloc(&a, Bytes);
  cudaMallocManaged(&b, Bytes);
  cudaMallocHost(&c, Bytes);
  std::unique_ptr<float[]> unique(a);
  // CHECK: :[[@LINE-1]]:35: warning: the smart pointer will call delete[] on 'a', which is device memory; the program crashes; give it a deleter that calls cudaFree [cuda-mismatched-free]
  // CHECK: :[[@LINE-5]]:3: note: cudaMalloc allocates device memory here
  std::shared_ptr<float> shared(b);
  // CHECK: :[[@LINE-1]]:33: warning: the smart pointer will call delete on 'b'{{.*}} [cuda-mismatched-free]
  std::shared_ptr<float> wrongDeleter(c, cudaFree);
  // CHECK: :[[@LINE-1]]:39: warning: the smart pointer will call cudaFree on 'c'{{.*}} [cuda-mismatched-free]
}

class Staging {
public:
  Staging() { cudaMallocHost(&values, Bytes); }
  Staging(const Staging &) = delete;
  ~Staging() {
    cudaFree(values);
    // CHECK: :[[@LINE-1]]:14: warning: cudaFree cannot release 'values'{{.*}} [cuda-mismatched-free]
    // FIX: cudaFreeHost(values);
  }

private:
  float *values;
};

static void release(void *p) {
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:12: warning: cudaFree cannot release 'p'{{.*}} [cuda-mismatched-free]
  // FIX: cudaFree(p);
}

void callSuitsAnotherCaller() {
  float *device, *pinned;
  cudaMalloc(&device, Bytes);
  cudaMallocHost(&pinned, Bytes);
  release(device);
  release(pinned);
}

void driver() {
  void *pinned;
  cuMemAllocHost(&pinned, Bytes);
  cuMemFree((CUdeviceptr)pinned);
  // CHECK: :[[@LINE-1]]:13: warning: cuMemFree cannot release '(CUdeviceptr)pinned'{{.*}} [cuda-mismatched-free]
}

// Silences

void interchangeable(cudaStream_t s) {
  float *a, *b, *c;
  cudaMallocAsync(&a, Bytes, s);
  cudaMalloc(&b, Bytes);
  cudaMalloc(&c, Bytes);
  cudaFree(a);
  cudaFreeAsync(b, s);
  cuMemFree((CUdeviceptr)c);
  cudaFree(nullptr);
}

void registered() {
  float *host = (float *)malloc(Bytes);
  cudaHostRegister(host, Bytes, cudaHostRegisterDefault);
  cudaHostUnregister(host);
  free(host);
}

void followsTheFlag(bool pinned) {
  float *p;
  if (pinned)
    cudaMallocHost(&p, Bytes);
  else
    p = (float *)malloc(Bytes);
  if (pinned)
    cudaFreeHost(p);
  else
    free(p);
}

void backToTheStart(int halo) {
  float *d;
  cudaMalloc(&d, (4 + halo) * sizeof(float));
  d += halo + 1;
  cudaFree(&d[-1] - halo);
}

void hostTableOfDevicePointers() {
  float **table = new float *[2];
  for (int i = 0; i < 2; ++i)
    cudaMalloc(&table[i], Bytes);
  for (int i = 0; i < 2; ++i)
    cudaFree(table[i]);
  delete[] table;
}

struct Release {
  void operator()(void *p) const { cudaFree(p); }
};

void rightDeleters() {
  float *a, *b, *c, *d;
  cudaMalloc(&a, Bytes);
  cudaMalloc(&b, Bytes);
  cudaMallocHost(&c, Bytes);
  cudaMalloc(&d, Bytes);
  std::unique_ptr<float, Release> functor(a);
  std::unique_ptr<float, decltype(&cudaFree)> function(b, cudaFree);
  std::shared_ptr<float> lambda(c, [](float *p) { cudaFreeHost(p); });
  std::shared_ptr<float> alias(lambda, c + 1);
  std::shared_ptr<float> borrowed(d, [](float *) {});
}

struct Unified {
  void *operator new(size_t bytes) {
    void *p;
    cudaMallocManaged(&p, bytes);
    return p;
  }
  void operator delete(void *p) { cudaFree(p); }
  int value;
};

void classThatAllocatesItself() {
  delete new Unified;
  std::unique_ptr<Unified> owner(new Unified);
}

void placement() {
  void *raw;
  cudaMallocManaged(&raw, sizeof(float4));
  cudaFree(new (raw) float4);
}

void stackOrHeap(int n) {
  float small[4], *p = small;
  if (n > 4)
    cudaMallocHost(&p, n * sizeof(float));
  if (p != small)
    cudaFreeHost(p);
}

void constantData() {
  float *d;
  cudaMalloc(&d, sizeof(float));
  const float *view = d;
  delete view;
  // CHECK: :[[@LINE-1]]:10: warning: delete cannot release 'view'{{.*}} [cuda-mismatched-free]
  // FIX: cudaFree((void *)view);
}
