// No replay gets to the read, but nothing writes the buffer in all its life.
// RUN: %check %s

#include <cstdio>

int halo_width();
bool is_weighted();

__global__ void shift(const float *in, float *out, int halo, int n) {
  const int first = blockIdx.x * blockDim.x - halo, lane = threadIdx.x;
  const int lowest = first < 0 ? -first : 0;
  if (lane == lowest + n)
    out[first + lane] = in[first + lane];
}
__global__ void weigh(const float *weights, float *out, bool is_on) {
  if (is_on)
    out[threadIdx.x] = weights[threadIdx.x];
}
__global__ void patch(const bool *wanted, const float *patches, float *out) {
  if (wanted[threadIdx.x])
    out[threadIdx.x] = patches[threadIdx.x];
}

static float *allocate(int n) {
  float *device;
  cudaMalloc(&device, n * sizeof(float));
  return device;
}
static void print(const float *device) {
  float host;
  cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  printf("%f\n", host);
}

void never_uploaded(float *out, int n) {
  const int halo = halo_width();
  float *in = allocate(n);
  shift<<<n / 256 + 2, 256>>>(in, out, halo, n);
  // CHECK: :[[@LINE-1]]:31: warning: the kernel reads 'in' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  print(out);
  cudaFree(in);
}

void uploaded_for_a_later_launch(float *out, int first, int n) {
  const int halo = halo_width();
  float *in = allocate(n);
  shift<<<n / 256 + 2, 256>>>(in, out, halo, first);
  print(out);
  cudaMemset(in, 0, n * sizeof(float));
  shift<<<n / 256 + 2, 256>>>(in, out, halo, n);
  cudaFree(in);
}

void behind_an_option(float *out) {
  const bool is_on = is_weighted();
  float *weights = allocate(64);
  weigh<<<1, 64>>>(weights, out, is_on);
  print(out);
  cudaFree(weights);
}

void behind_data(const bool *wanted, float *out) {
  float *patches = allocate(64);
  patch<<<1, 64>>>(wanted, patches, out);
  print(out);
  cudaFree(patches);
}
