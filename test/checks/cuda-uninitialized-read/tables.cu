// Buffers that a loop keeps in a table, one for each device or stream.
// RUN: %check %s

#include <cstdio>
#include <cstdlib>

__global__ void add(const float *a, const float *b, float *sum) {
  sum[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}
__global__ void set_then_read(float *to, const float *from, float *out) {
  to[threadIdx.x] = 1;
  out[threadIdx.x] = from[threadIdx.x];
}

float **allocate(int count) {
  float **table = (float **)malloc(count * sizeof(float *));
  for (int i = 0; i < count; ++i)
    cudaMalloc(&table[i], 256);
  return table;
}

void show(const float *device) {
  float host[64];
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  printf("%f", host[0]);
}

void forgets_an_upload(const float *host, int count) {
  float *a[8], *b[8], *sum[8];
  for (int i = 0; i < count; ++i) {
    cudaMalloc(&a[i], 256);
    cudaMalloc(&b[i], 256);
    cudaMalloc(&sum[i], 256);
  }
  for (int i = 0; i < count; ++i) {
    cudaMemcpy(a[i], host, 256, cudaMemcpyHostToDevice);
    add<<<1, 64>>>(a[i], b[i], sum[i]);
    // CHECK: :[[@LINE-1]]:26: warning: the kernel reads 'b[i]' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  }
  for (int i = 0; i < count; ++i) {
    show(sum[i]);
    cudaFree(a[i]);
    cudaFree(b[i]);
    cudaFree(sum[i]);
  }
}

void uploads_in_another_loop(const float *host, int count) {
  float **a = allocate(count), **sum = allocate(count);
  for (int i = count - 1; i >= 0; --i)
    cudaMemcpy(a[i], host, 256, cudaMemcpyHostToDevice);
  for (int i = 0; i < count; ++i) {
    add<<<1, 64>>>(a[i], a[i], sum[i]);
    show(sum[i]);
  }
}

void writes_under_another_name(int count) {
  float **a = allocate(count), **out = allocate(count);
  for (int i = 0; i < count; ++i) {
    set_then_read<<<1, 64>>>(a[i], a[i], out[i]);
    show(out[i]);
  }
}
