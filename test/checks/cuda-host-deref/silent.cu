// Correct code that handles device pointers on the host.
// RUN: %check --without=cuda-memory-leak %s

#include <algorithm>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cublas_v2.h>
#include <iostream>
#include <type_traits>
#include <vector>

struct Record {
  int id;
  float weights[4];
  float *values;
  static int version() { return 1; }
};

__global__ void scale(float *values) { values[threadIdx.x] *= 2; }

void addressArithmetic(const float *host) {
  float *d;
  cudaMalloc(&d, 8 * sizeof(float));
  float *middle = &d[4], *same = &*d;
  assert(middle - same == 4 && d != nullptr);
  cudaMemcpy(&d[2], host, sizeof(float), cudaMemcpyHostToDevice);
  float &unread = d[1];
  scale<<<1, 1>>>(&unread);
}

void addressesOfMembers(const float *host, int id) {
  Record *d;
  cudaMalloc(&d, 2 * sizeof(Record));
  cudaMemcpy(&d->id, &id, sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(d[1].weights, host, 4 * sizeof(float), cudaMemcpyHostToDevice);
  scale<<<1, 1>>>(&(*d).weights[2]);
  d->version();
}

void rowsOfAnArray() {
  float(*d)[16];
  cudaMalloc(&d, 4 * sizeof(*d));
  scale<<<1, 16>>>(d[2]);
  scale<<<1, 16>>>(*d);
}

size_t unevaluatedOperands() {
  Record *d;
  cudaMalloc(&d, sizeof(*d));
  std::remove_reference_t<decltype(*d)> local{};
  return sizeof(d[0]) + sizeof d->weights + noexcept(d->id + 1) + local.id;
}

void printedAddress() {
  float *d;
  char *text;
  cudaMalloc(&d, sizeof(float));
  cudaMalloc(&text, 8);
  printf("%s %p %%s %p\n", "at", d, text);
  std::cout << d << static_cast<void *>(text);
}

void memoryThatTheHostCanUse() {
  float *managed, *pinned, *mapped, *alias;
  cudaMallocManaged(&managed, sizeof(float));
  cudaMallocHost(&pinned, sizeof(float));
  cudaHostAlloc(&mapped, sizeof(float), cudaHostAllocMapped);
  cudaHostGetDevicePointer(&alias, mapped, 0);
  *managed = *pinned = *mapped = *alias = 1;
}

__managed__ int counter;

void addressOfManagedVariable() {
  int *p;
  cudaGetSymbolAddress((void **)&p, counter);
  *p = 1;
}

__host__ __device__ float first(const float *values) { return values[0]; }
__global__ void useFirst(float *values) { values[1] = first(values); }
template <class F> __global__ void apply(F f) { f(threadIdx.x); }

void deviceCode() {
  float *d;
  cudaMalloc(&d, 2 * sizeof(float));
  useFirst<<<1, 1>>>(d);
  apply<<<1, 2>>>([=] __device__(int i) { d[i] = 0; });
  apply<<<1, 2>>>([=] __host__ __device__(int i) { d[i] = 0; });
}

__global__ void allocatesOnTheDevice() {
  int *p = (int *)malloc(sizeof(int));
  *p = 1;
  free(p);
}

void reassigned() {
  float *p;
  cudaMalloc(&p, sizeof(float));
  cudaFree(p);
  p = new float;
  *p = 1;
  delete p;
}

void hostTableOfDevicePointers(int rows) {
  float **table = (float **)malloc(rows * sizeof(float *));
  for (int r = 0; r < rows; ++r)
    cudaMalloc(&table[r], 4 * sizeof(float));
  std::reverse(table, table + rows);
  float **d;
  cudaMalloc(&d, rows * sizeof(float *));
  cudaMemcpy(d, table, rows * sizeof(float *), cudaMemcpyHostToDevice);
}

float deepCopyAndBack() {
  Record record, *d;
  float *host = new float[4]();
  cudaMalloc(&record.values, 4 * sizeof(float));
  cudaMalloc(&d, sizeof(Record));
  cudaMemcpy(d, &record, sizeof(Record), cudaMemcpyHostToDevice);
  cudaMemcpy(&record, d, sizeof(Record), cudaMemcpyDeviceToHost);
  cudaMemcpy(host, record.values, 4 * sizeof(float), cudaMemcpyDeviceToHost);
  record.values = host;
  return record.values[0];
}

void pointerIsWhatIsCopied(std::vector<float *> &all, void *arguments) {
  float *d, *e;
  cudaMalloc(&d, sizeof(float));
  cudaMalloc(&e, sizeof(float));
  memcpy(arguments, &d, sizeof(d));
  std::swap(d, e);
  all.push_back(std::min(d, e));
  std::fill(all.begin(), all.end(), d);
}

void emptyLoop() {
  float *d;
  cudaMalloc(&d, sizeof(float));
  const int checked = 0;
  for (int i = 0; i < checked; ++i)
    printf("%f\n", d[i]);
}

void hostFallback() {
  float *p;
  if (cudaMalloc(&p, sizeof(float)) != cudaSuccess) {
    p = (float *)malloc(sizeof(float));
    *p = 0;
  }
}

void pointerModeOutOfSight(cublasHandle_t handle, const float *x, int n) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  cublasSnrm2(handle, n, x, 1, d);
}

float unknownOrigin(float *d_values) { return d_values[0]; }
