// RUN: %check --without=cuda-memory-leak %s

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>

constexpr size_t Bytes = 4 * sizeof(float);

__global__ void fill(float *out) { out[threadIdx.x] = 1; }
__global__ void copy(float *out, const float *in) { out[threadIdx.x] = in[threadIdx.x]; }

float resultOfKernel() {
  float *a;
  cudaMallocManaged(&a, Bytes);
  fill<<<1, 4>>>(a);
  // FIX: fill<<<1, 4>>>(a);
  // FIX-NEXT: cudaDeviceSynchronize();
  const float first = a[0];
  // CHECK: :[[@LINE-1]]:23: warning: host code reads 'a[0]' while a kernel may still be writing that memory; the result depends on timing; call {{.*}} first [cuda-missing-sync]
  // CHECK: :[[@LINE-5]]:3: note: the work starts here, and nothing waits for it
  // CHECK: :[[@LINE-7]]:3: note: cudaMallocManaged allocates managed memory here
  return first + a[1];
}

void inputOfKernel(float *d) {
  float *b;
  cudaHostAlloc(&b, Bytes, cudaHostAllocMapped);
  memset(b, 1, Bytes);
  copy<<<1, 4>>>(d, b);
  // FIX: copy<<<1, 4>>>(d, b);
  // FIX-NEXT: cudaDeviceSynchronize();
  memset(b, 0, Bytes);
  // CHECK: :[[@LINE-1]]:10: warning: host code writes 'b' while a kernel may still be reading that memory; the result depends on timing; call {{.*}} first [cuda-missing-sync]
  // CHECK: :[[@LINE-5]]:3: note: the work starts here, and nothing waits for it
  // CHECK: :[[@LINE-8]]:3: note: cudaHostAlloc allocates pinned host memory here
}

__managed__ int total;
__global__ void count() { atomicAdd(&total, 1); }

void managedVariable() {
  count<<<1, 4>>>();
  // FIX: count<<<1, 4>>>();
  // FIX-NEXT: cudaDeviceSynchronize();
  printf("%d\n", total);
  // CHECK: :[[@LINE-1]]:18: warning: host code reads 'total' while a kernel may still be writing that memory{{.*}} [cuda-missing-sync]
}

void loopOverTheResult(int n) {
  float *c;
  cudaMallocManaged(&c, n * sizeof(float));
  fill<<<1, n>>>(c);
  cudaGetLastError();
  for (int i = 0; i < n; ++i)
    printf("%f\n", c[i]);
    // CHECK: :[[@LINE-1]]:20: warning: host code reads 'c[i]' while a kernel may still be writing that memory{{.*}} [cuda-missing-sync]
}

float asynchronousCopy(const float *d, cudaStream_t s) {
  float *e;
  cudaMallocHost(&e, Bytes);
  cudaMemcpyAsync(e, d, Bytes, cudaMemcpyDeviceToHost, s);
  // FIX: cudaMemcpyAsync(e, d, Bytes, cudaMemcpyDeviceToHost, s);
  // FIX-NEXT: cudaStreamSynchronize(s);
  return e[3];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads 'e[3]' while cudaMemcpyAsync may still be writing that memory; the result depends on timing; call {{.*}} first [cuda-missing-sync]
  // CHECK: :[[@LINE-5]]:3: note: the work starts here, and nothing waits for it
  // CHECK: :[[@LINE-7]]:3: note: cudaMallocHost allocates pinned host memory here
}

float waitsForAnotherStream() {
  cudaStream_t used, idle;
  cudaStreamCreate(&used);
  cudaStreamCreate(&idle);
  float *g;
  cudaMallocManaged(&g, Bytes);
  fill<<<1, 4, 0, used>>>(g);
  cudaStreamSynchronize(idle);
  return *g;
  // CHECK: :[[@LINE-1]]:10: warning: host code reads '*g' while a kernel may still be writing that memory{{.*}} [cuda-missing-sync]
}

float eventRecordedTooEarly() {
  cudaEvent_t start;
  cudaEventCreate(&start);
  float *h;
  cudaMallocManaged(&h, Bytes);
  cudaEventRecord(start);
  fill<<<1, 4>>>(h);
  cudaEventSynchronize(start);
  return *h;
  // CHECK: :[[@LINE-1]]:10: warning: host code reads '*h' while a kernel may still be writing that memory{{.*}} [cuda-missing-sync]
}

static void launch(float *out) { fill<<<1, 4>>>(out); }
static float first(const float *values) {
  return values[0];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads 'values[0]' while a kernel may still be writing that memory; the result depends on timing; call {{.*}} first [cuda-missing-sync]
  // CHECK: :[[@LINE+10]]:10: note: in this call to 'first'
  // CHECK: :[[@LINE-5]]:34: note: the work starts here, and nothing waits for it
  // CHECK: :[[@LINE+7]]:3: note: in this call to 'launch'
  // CHECK: :[[@LINE+5]]:3: note: cudaMallocManaged allocates managed memory here
}

float throughHelpers() {
  float *i;
  cudaMallocManaged(&i, Bytes);
  launch(i);
  return first(i);
}

float driver(CUdeviceptr d, CUstream s) {
  float *j;
  cuMemAllocHost((void **)&j, Bytes);
  cuMemcpyDtoHAsync(j, d, Bytes, s);
  // FIX: cuMemcpyDtoHAsync(j, d, Bytes, s);
  // FIX-NEXT: cuStreamSynchronize(s);
  return *j;
  // CHECK: :[[@LINE-1]]:10: warning: host code reads '*j' while cuMemcpyDtoHAsync may still be writing that memory{{.*}} [cuda-missing-sync]
}

float eventRecordedTooEarly(cudaStream_t s) {
  float values[4], *d;
  cudaMalloc(&d, sizeof(values));
  cudaHostRegister(values, sizeof(values), cudaHostRegisterDefault);
  cudaEvent_t ready;
  cudaEventCreate(&ready);
  cudaEventRecord(ready, s);
  cudaMemcpyAsync(values, d, sizeof(values), cudaMemcpyDeviceToHost, s);
  cudaEventSynchronize(ready);
  return values[0];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads 'values[0]' while cudaMemcpyAsync {{.*}} [cuda-missing-sync]
  // CHECK: :[[@LINE-8]]:3: note: the memory is registered here
}

float onlyAStreamWaits(const float *d, cudaStream_t producer, cudaStream_t consumer, cudaEvent_t ready) {
  float *k;
  cudaMallocHost(&k, Bytes);
  cudaMemcpyAsync(k, d, Bytes, cudaMemcpyDeviceToHost, producer);
  cudaEventRecord(ready, producer);
  cudaStreamWaitEvent(consumer, ready);
  return *k;
  // CHECK: :[[@LINE-1]]:10: warning: host code reads '*k' while cudaMemcpyAsync {{.*}} [cuda-missing-sync]
}
