// RUN: %check --without=cuda-memory-leak --advice %s

// Where the GPU can use pageable memory, only the virtual call is a mistake.
// RUN: %exits 1 %lint --option PageableMemoryAccess=true %s 2>&1 | FileCheck %s --check-prefix=HMM --implicit-check-not=warning:
// HMM: warning: the kernel makes a virtual call

#include <cstdlib>
#include <cublas_v2.h>
#include <vector>

__global__ void scale(float *values) { values[threadIdx.x] *= 2; }
__global__ void count(int &total) { ++total; }
template <class F> __global__ void apply(F f) { f(threadIdx.x); }

float global[4];

void arguments(std::vector<float> &unknown) {
  float stack[4] = {};
  scale<<<1, 4>>>(stack);
  // CHECK: :[[@LINE-1]]:19: warning: 'stack' is pageable host memory, but the kernel dereferences it on the device, which fails with cudaErrorIllegalAddress; pass device, managed or pinned memory [cuda-host-pointer-on-device]
  // CHECK: :[[@LINE-10]]:40: note: the device dereferences it here
  // CHECK: :[[@LINE-4]]:9: note: 'stack' is declared here, as pageable host memory
  scale<<<1, 4>>>(global);
  // CHECK: :[[@LINE-1]]:19: warning: 'global' is pageable host memory, but the kernel dereferences it on the device{{.*}} [cuda-host-pointer-on-device]
  scale<<<1, 4>>>(new float[4]);
  // CHECK: :[[@LINE-1]]:19: warning: 'new float[4]' is pageable host memory, but the kernel dereferences it on the device{{.*}} [cuda-host-pointer-on-device]
  std::vector<float> vector(4);
  scale<<<1, 4>>>(vector.data());
  // CHECK: :[[@LINE-1]]:19: warning: 'vector.data()' is pageable host memory, but the kernel dereferences it on the device{{.*}} [cuda-host-pointer-on-device]
  scale<<<1, 4>>>(unknown.data());
  // CHECK: :[[@LINE-1]]:19: warning: 'unknown.data()' is pageable host memory, but the kernel dereferences it on the device{{.*}} [cuda-host-pointer-on-device]
  int total = 0;
  count<<<1, 1>>>(total);
  // CHECK: :[[@LINE-1]]:19: warning: 'total' is pageable host memory, but the kernel dereferences it on the device{{.*}} [cuda-host-pointer-on-device]
}

void captures() {
  float *host = new float[4];
  apply<<<1, 4>>>([=] __device__(int i) { host[i] = 0; });
  // CHECK: :[[@LINE-1]]:3: warning: the kernel reaches pageable host memory through its arguments{{.*}} [cuda-host-pointer-on-device]
}

struct Filter {
  float gain, *values;
  void run() {
    apply<<<1, 4>>>([this] __device__(int i) { values[i] *= gain; });
    // CHECK: :[[@LINE-1]]:5: warning: the kernel reaches pageable host memory through its arguments{{.*}} [cuda-host-pointer-on-device]
  }
};

void capturedThis(float *d) {
  Filter filter{2, d};
  filter.run();
}

struct Signal {
  int length;
  float *samples;
};
__global__ void byValue(Signal s) { s.samples[0] = 0; }
__global__ void byPointer(Signal *s) { s->samples[0] = 0; }

void shallowCopies() {
  Signal host{4, new float[4]}, *d;
  byValue<<<1, 1>>>(host);
  // CHECK: :[[@LINE-1]]:3: warning: the kernel reaches pageable host memory through its arguments{{.*}} [cuda-host-pointer-on-device]
  cudaMalloc(&d, sizeof(Signal));
  cudaMemcpy(d, &host, sizeof(Signal), cudaMemcpyHostToDevice);
  byPointer<<<1, 1>>>(d);
  // CHECK: :[[@LINE-1]]:3: warning: the kernel reaches pageable host memory through its arguments, which fails with cudaErrorIllegalAddress; pass device, managed or pinned memory [cuda-host-pointer-on-device]
  // CHECK: :[[@LINE-10]]:40: note: the device dereferences it here
  // CHECK: :[[@LINE-8]]:18: note: new[] allocates pageable host memory here
}

struct Shape {
  __host__ __device__ virtual float area() const { return 1; }
};
__global__ void measure(const Shape *shape, float *out) { *out = shape->area(); }

void virtualTable(float *out) {
  Shape host, *d;
  cudaMalloc(&d, sizeof(Shape));
  cudaMemcpy(d, &host, sizeof(Shape), cudaMemcpyHostToDevice);
  measure<<<1, 1>>>(d, out);
  // CHECK: :[[@LINE-1]]:3: warning: the kernel makes a virtual call on an object that the host constructed, whose virtual table is in host memory; the kernel fails; construct the object in a kernel [cuda-host-pointer-on-device]
  // CHECK: :[[@LINE-8]]:66: note: the virtual call is here
  // CHECK: :[[@LINE-6]]:9: note: the host constructs the object here
}

void library(float *d) {
  cublasHandle_t handle;
  cublasCreate(&handle);
  float host[4] = {}, alpha = 2;
  cublasSaxpy(handle, 4, &alpha, host, 1, d, 1);
  // CHECK: :[[@LINE-1]]:34: warning: 'host' is pageable host memory, but cublasSaxpy dereferences it on the device, which fails with cudaErrorIllegalAddress; pass device, managed or pinned memory [cuda-host-pointer-on-device]
  // CHECK: :[[@LINE-3]]:9: note: 'host' is declared here, as pageable host memory
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasSscal(handle, 4, &alpha, d, 1);
  // CHECK: :[[@LINE-1]]:26: warning: '&alpha' is pageable host memory, but cublasSscal dereferences it on the device{{.*}} [cuda-host-pointer-on-device]
}

// Fixes

void twinInScope() {
  float host[4] = {}, *device;
  cudaMalloc(&device, sizeof(host));
  cudaMemcpy(device, host, sizeof(host), cudaMemcpyHostToDevice);
  scale<<<1, 4>>>(host);
  // CHECK: :[[@LINE-1]]:19: warning: 'host' is pageable host memory, but the kernel dereferences it on the device, which fails with cudaErrorIllegalAddress; pass device, managed or pinned memory [cuda-host-pointer-on-device]
  // CHECK: :[[@LINE-99]]:40: note: the device dereferences it here
  // CHECK: :[[@LINE-6]]:9: note: 'host' is declared here, as pageable host memory
  // CHECK: :[[@LINE-5]]:14: note: 'device' is its copy on the device
  // FIX-NOTES: scale<<<1, 4>>>(device);
}

float madeManaged(int n) {
  float *values = (float *)malloc(n * sizeof(float));
  scale<<<1, n>>>(values);
  // CHECK: :[[@LINE-1]]:19: warning: 'values' is pageable host memory, but the kernel dereferences it on the device{{.*}} [cuda-host-pointer-on-device]
  const float first = values[0];
  free(values);
  return first;
}
// FIX-NOTES: float *values = nullptr;
// FIX-NOTES-NEXT: cudaMallocManaged(&values, n * sizeof(float));
// FIX-NOTES-NEXT: scale<<<1, n>>>(values);
// FIX-NOTES-NEXT: cudaDeviceSynchronize();
// FIX-NOTES: cudaFree(values);
