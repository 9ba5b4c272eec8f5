// Where an unset read ends up decides whether it matters.
// RUN: %check %s

#include <cstdio>
#include <numeric>
#include <vector>

__global__ void twice(const float *in, float *out) {
  out[threadIdx.x] = 2 * in[threadIdx.x];
}
__global__ void copy_and_count(const float *in, float *out, unsigned *count) {
  out[threadIdx.x] = in[threadIdx.x];
  atomicAdd(count, 1);
}

void is_repeated(float *out, int rounds) {
  float *in;
  cudaMalloc(&in, 256);
  for (int i = 0; i < rounds; ++i)
    twice<<<1, 64>>>(in, out);
    // CHECK: :[[@LINE-1]]:22: warning: the kernel reads 'in' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  cudaFree(in);
}

std::vector<float> is_returned(int threads) {
  float *in, *out;
  cudaMalloc(&in, 4096 * sizeof(float));
  cudaMalloc(&out, 4096 * sizeof(float));
  twice<<<1, threads>>>(in, out);
  // CHECK: :[[@LINE-1]]:25: warning: the kernel reads 'in' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  std::vector<float> result(64);
  cudaMemcpy(result.data(), out, 64 * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
  return result;
}

unsigned counts_on(const float *in, float *out) {
  unsigned *count, result;
  cudaMalloc(&count, sizeof result);
  copy_and_count<<<1, 64>>>(in, out, count);
  // CHECK: :[[@LINE-1]]:38: warning: the kernel reads 'count' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  copy_and_count<<<1, 64>>>(in, out, count);
  cudaMemcpy(&result, count, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(count);
  return result;
}

void warms_up(const float *host, float *out) {
  float *in;
  cudaMalloc(&in, 256);
  twice<<<1, 64>>>(in, out);
  cudaMemcpy(in, host, 256, cudaMemcpyHostToDevice);
  twice<<<1, 64>>>(in, out);
  cudaFree(in);
}

void ignores_the_count(const float *in, float *out) {
  unsigned *count;
  cudaMalloc(&count, sizeof(unsigned));
  copy_and_count<<<1, 64>>>(in, out, count);
  cudaFree(count);
}

float overwrites_on_the_host(bool by_hand) {
  float *in, *out;
  cudaMalloc(&in, 64 * sizeof(float));
  cudaMalloc(&out, 64 * sizeof(float));
  twice<<<1, 64>>>(in, out);
  std::vector<float> host(64);
  cudaMemcpy(host.data(), out, 64 * sizeof(float), cudaMemcpyDeviceToHost);
  if (by_hand)
    for (int i = 0; i < 64; ++i)
      host[i] = i;
  else
    std::iota(host.begin(), host.end(), 0.f);
  cudaFree(in);
  cudaFree(out);
  return host[5];
}

void fills_in_later_rounds(float *out, int n) {
  float *even, *odd;
  cudaMallocManaged(&even, n * sizeof(float));
  cudaMallocManaged(&odd, n * sizeof(float));
  for (int i = 0; i < 2 * n; ++i)
    if (i % 2 == 0)
      even[i / 2] = i;
    else
      odd[i / 2] = i;
  twice<<<1, n>>>(odd, out);
  cudaFree(even);
  cudaFree(odd);
}

static void complain(cudaError_t status) {
  if (status != cudaSuccess)
    puts("failed");
}
__global__ void mirror(const int *in, int *out) { *out = *in; }

// The program goes on after a failed call.
int with_checks_that_only_print(int rounds) {
  int *in, *out, *other, result = 0;
  cudaMalloc(&in, sizeof(int));
  cudaMalloc(&out, sizeof(int));
  cudaMalloc(&other, sizeof(int));
  for (int round = 0; round < rounds; ++round) {
    complain(cudaMemcpy(other, &round, sizeof round, cudaMemcpyHostToDevice));
    mirror<<<1, 1>>>(in, out);
    // CHECK: :[[@LINE-1]]:22: warning: the kernel reads 'in' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  }
  cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
  cudaFree(other);
  return result;
}

__global__ void step(const int *in, const int *weights, int *out) {
  *out = *in + *weights;
}

// Either of two buffers holds the result.
int after_swaps(int rounds) {
  int *buffers[2], *weights, result, from = 0;
  cudaMalloc(&buffers[0], sizeof(int));
  cudaMalloc(&buffers[1], sizeof(int));
  cudaMalloc(&weights, sizeof(int));
  cudaMemset(buffers[0], 0, sizeof(int));
  for (int round = 0; round < rounds; ++round, from = 1 - from)
    step<<<1, 1>>>(buffers[from], weights, buffers[1 - from]);
    // CHECK: :[[@LINE-1]]:35: warning: the kernel reads 'weights' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  cudaMemcpy(&result, buffers[from], sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(buffers[0]);
  cudaFree(buffers[1]);
  cudaFree(weights);
  return result;
}

static int run(const int *in, int *out) {
  int result;
  mirror<<<1, 1>>>(in, out);
  cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
  return result;
}

int warm_up_is_dropped(int *out) {
  int *in;
  cudaMalloc(&in, sizeof(int));
  run(in, out);
  cudaMemset(in, 0, sizeof(int));
  const int result = run(in, out);
  cudaFree(in);
  return result;
}

float warm_up_is_overwritten_by_the_host() {
  float *in, *out, host[64];
  cudaMalloc(&in, sizeof host);
  cudaMalloc(&out, sizeof host);
  twice<<<1, 64>>>(in, out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 64; ++i)
    host[i] = i;
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  twice<<<1, 64>>>(in, out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
  return host[5];
}
