// A part of a buffer is left out by its writers, and then used.
// RUN: %check %s

#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

constexpr int N = 1000, Side = 64;

__global__ void smooth(const float *in, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1)
    out[i] = (in[i - 1] + in[i] + in[i + 1]) / 3;
}
__global__ void relax(const float *in, float *out, int side) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x == 0 || y == 0 || x >= side - 1 || y >= side - 1)
    return;
  const int i = y * side + x;
  out[i] = 0.25f * (in[i - 1] + in[i + 1] + in[i - side] + in[i + side]);
}
__global__ void forward_difference(const float *in, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + 1 < n)
    out[i] = in[i + 1] - in[i];
}
__global__ void twice(const float *in, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 2 * in[i];
}
__global__ void add_one(float *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] += 1;
}
__global__ void add_up(const float *in, float *total, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    atomicAdd(total, in[i]);
}
struct Body {
  float x, speed, mass;
};
__global__ void place(Body *bodies) {
  bodies[threadIdx.x].x = threadIdx.x;
  bodies[threadIdx.x].mass = 1;
}
__global__ void advance(const Body *bodies, float *next) {
  next[threadIdx.x] = bodies[threadIdx.x].x + bodies[threadIdx.x].speed;
}

static float *allocate(int n) {
  float *device;
  cudaMalloc(&device, n * sizeof(float));
  return device;
}
static void print(float *device, int n) {
  std::vector<float> host(n);
  cudaMemcpy(host.data(), device, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(device);
  for (int i = 0; i < n; ++i)
    printf("%f\n", host[i]);
}

float first_element(const float *in, int n) {
  float *out = allocate(n);
  smooth<<<(n + 255) / 256, 256>>>(in, out, n);
  float *host = (float *)malloc(n * sizeof(float));
  cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(out);
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += host[i];
    // CHECK: :[[@LINE-1]]:12: warning: host code reads 'host[i]' at byte 0 of its buffer, a part that nothing has written; it holds leftover data, so the result is wrong; write that part too, or fill the buffer first [cuda-uninitialized-read]
  free(host);
  return sum;
}

float last_element(const float *in) {
  float *out;
  cudaMallocManaged(&out, N * sizeof(float));
  forward_difference<<<4, 256>>>(in, out, N);
  cudaDeviceSynchronize();
  float sum = 0;
  for (int i = 0; i < N; ++i)
    sum += out[i];
    // CHECK: :[[@LINE-1]]:12: warning: host code reads 'out[i]' at byte 3996 of its buffer, a part that nothing has written; it holds leftover data, so the result is wrong; write that part too, or fill the buffer first [cuda-uninitialized-read]
  cudaFree(out);
  return sum;
}

void border_of_second_buffer(const float *start, int steps) {
  float *a = allocate(Side * Side), *b = allocate(Side * Side);
  cudaMemcpy(a, start, Side * Side * sizeof(float), cudaMemcpyHostToDevice);
  for (int step = 0; step < steps; ++step) {
    relax<<<dim3(4, 4), dim3(16, 16)>>>(a, b, Side);
    // CHECK: :[[@LINE-1]]:41: warning: the kernel reads byte 256 of 'a', a part that nothing has written; it holds leftover data, so the result is wrong; write that part too, or fill the buffer first [cuda-uninitialized-read]
    std::swap(a, b);
  }
  print(a, Side * Side);
  cudaFree(b);
}

void half_is_uploaded(const float *host) {
  float *in = allocate(N), *out = allocate(N);
  cudaMemcpy(in, host, N / 2 * sizeof(float), cudaMemcpyHostToDevice);
  twice<<<4, 256>>>(in, out, N);
  // CHECK: :[[@LINE-1]]:21: warning: the kernel reads byte 2044 of 'in', a part that nothing has written; it holds leftover data, so the result is wrong; write that part too, or fill the buffer first [cuda-uninitialized-read]
  print(out, N);
  cudaFree(in);
}

void half_is_cleared() {
  float *values = allocate(2 * N);
  cudaMemset(values, 0, N * sizeof(float));
  add_one<<<8, 256>>>(values, 2 * N);
  // CHECK: :[[@LINE-1]]:23: warning: the kernel reads byte 4092 of 'values', a part that nothing has written; it holds leftover data, so the result is wrong; write that part too, or fill the buffer first [cuda-uninitialized-read]
  print(values, 2 * N);
}

float sum_of_differences(const float *in) {
  float *steps = allocate(N), *total = allocate(1), result;
  cudaMemset(total, 0, sizeof(float));
  forward_difference<<<4, 256>>>(in, steps, N);
  add_up<<<4, 256>>>(steps, total, N);
  // CHECK: :[[@LINE-1]]:22: warning: the kernel reads byte 3996 of 'steps', a part that nothing has written; it holds leftover data, so the result is wrong; write that part too, or fill the buffer first [cuda-uninitialized-read]
  cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(steps);
  cudaFree(total);
  return result;
}

void member_is_left_out() {
  Body *bodies;
  cudaMalloc(&bodies, 64 * sizeof(Body));
  float *next = allocate(64);
  place<<<1, 64>>>(bodies);
  advance<<<1, 64>>>(bodies, next);
  // CHECK: :[[@LINE-1]]:22: warning: the kernel reads byte 4 of 'bodies', a part that nothing has written; it holds leftover data, so the result is wrong; write that part too, or fill the buffer first [cuda-uninitialized-read]
  print(next, 64);
  cudaFree(bodies);
}

// The cause has a warning of its own.
void size_is_in_elements(const float *host) {
  float *in = allocate(N), *out = allocate(N);
  cudaMemcpy(in, host, N, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:24: warning: cudaMemcpy takes its size in bytes, but 'N' counts 'float' elements; only a quarter of the data is copied [cuda-missing-sizeof]
  twice<<<4, 256>>>(in, out, N);
  print(out, N);
  cudaFree(in);
}

void grid_is_too_small(const float *in) {
  float *out = allocate(N);
  twice<<<N / 256, 256>>>(in, out, N);
  // CHECK: :[[@LINE-1]]:3: warning: the launch leaves part of the data unprocessed: the grid is too small; round the number of blocks up [cuda-invalid-launch]
  print(out, N);
}

int tail_of_integers() {
  int *counts, host[N], sum = 0;
  cudaMalloc(&counts, sizeof host);
  cudaMemset(counts, 0, N / 2 * sizeof(int));
  cudaMemcpy(host, counts, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(counts);
  for (int i = 0; i < N; ++i)
    sum += host[i];
    // CHECK: :[[@LINE-1]]:12: warning: host code reads 'host[i]' at byte 3996 of its buffer, a part that nothing has written; it holds leftover data, so the result is wrong; write that part too, or fill the buffer first [cuda-uninitialized-read]
  return sum;
}
