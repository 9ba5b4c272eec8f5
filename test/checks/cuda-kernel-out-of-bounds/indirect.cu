// A bound in a constant struct, and an element that a library writes.
// RUN: %check %s

#include <curand_kernel.h>

struct Settings {
  int count;
  float value;
};
__constant__ Settings settings;

__global__ void fill_one_more(float *out) {
  if (threadIdx.x <= settings.count)
    out[threadIdx.x] = settings.value;
    // CHECK: :[[@LINE-1]]:5: warning: 'out[threadIdx.x]' writes 4 bytes past the end of 'out'; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}
__global__ void fill(float *out) {
  if (threadIdx.x < settings.count)
    out[threadIdx.x] = settings.value;
}

void configure_and_fill() {
  const Settings chosen = {100, 1};
  cudaMemcpyToSymbol(settings, &chosen, sizeof chosen);
  float *out;
  cudaMalloc(&out, 100 * sizeof(float));
  fill<<<1, 128>>>(out);
  fill_one_more<<<1, 128>>>(out);
  cudaFree(out);
}

__global__ void seed(curandState *states) {
  curand_init(1, threadIdx.x, 0, &states[threadIdx.x]);
  // CHECK: :[[@LINE-1]]:34: warning: '&states[threadIdx.x]' writes 1344 bytes past the end of 'states'; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}

void seed_too_many() {
  curandState *states;
  cudaMalloc(&states, 100 * sizeof(curandState));
  seed<<<1, 128>>>(states);
  cudaFree(states);
}
