// Correct loops in which only some rounds free, allocate, wait or leave.
// RUN: %check %s

#include <cstdlib>

__global__ void fill(float *p) { p[threadIdx.x] = 1; }
__global__ void add1(const float *a, float *b) {
  b[threadIdx.x] = a[threadIdx.x] + 1;
}
const int N = 16;

void first_round_free(float *out) {
  float *seed;
  cudaMalloc(&seed, 64 * sizeof(float));
  fill<<<1, 64>>>(seed);
  for (int c = 0; c < N; c++) {
    if (c == 0) {
      add1<<<1, 64>>>(seed, out);
      cudaFree(seed);
    } else
      add1<<<1, 64>>>(out + (c - 1) * 64, out + c * 64);
  }
}

void late_alloc(float *out) {
  float *w = nullptr;
  for (int c = 0; c < N; c++) {
    if (c > N / 2)
      add1<<<1, 64>>>(w, out + c * 64);
    if (c == N / 2) {
      cudaMalloc(&w, 64 * sizeof(float));
      fill<<<1, 64>>>(w);
    }
  }
  cudaFree(w);
}

float last_round_sync() {
  float *m;
  cudaMallocManaged(&m, N * 64 * sizeof(float));
  for (int c = 0; c < N; c++) {
    fill<<<1, 64>>>(m + c * 64);
    if (c % 4 == 3)
      cudaDeviceSynchronize();
  }
  float r = m[0];
  cudaFree(m);
  return r;
}

void last_round_event(float *out) {
  float *d;
  cudaMalloc(&d, N * 64 * sizeof(float));
  cudaStream_t s, t;
  cudaStreamCreate(&s);
  cudaStreamCreate(&t);
  cudaEvent_t e;
  cudaEventCreate(&e);
  for (int c = 0; c < N; c++) {
    fill<<<1, 64, 0, s>>>(d + c * 64);
    if (c == N - 1)
      cudaEventRecord(e, s);
  }
  cudaStreamWaitEvent(t, e, 0);
  add1<<<1, 64, 0, t>>>(d, out);
  cudaDeviceSynchronize();
  cudaFree(d);
  cudaEventDestroy(e);
  cudaStreamDestroy(s);
  cudaStreamDestroy(t);
}

void mid_round_sync(float *out) {
  float *w;
  cudaMalloc(&w, 64 * sizeof(float));
  cudaStream_t a, b;
  cudaStreamCreate(&a);
  cudaStreamCreate(&b);
  fill<<<1, 64, 0, a>>>(w);
  for (int c = 0; c < N; c++) {
    if (c == N / 2)
      cudaStreamSynchronize(a);
    if (c < N / 2)
      fill<<<1, 64, 0, b>>>(out + c * 64);
    else
      add1<<<1, 64, 0, b>>>(w, out + c * 64);
  }
  cudaDeviceSynchronize();
  cudaFree(w);
  cudaStreamDestroy(a);
  cudaStreamDestroy(b);
}

static void stopAtEnd(int c) {
  if (c == 16)
    exit(0);
}
void helper_exit(const float *h) {
  float *d;
  cudaMalloc(&d, 1024 * sizeof(float));
  for (int c = 0; c < 100; c++) {
    stopAtEnd(c);
    cudaMemcpy(d + c * 64, h + c * 64, 64 * sizeof(float),
               cudaMemcpyHostToDevice);
  }
  cudaFree(d);
}
