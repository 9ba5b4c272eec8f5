// A library's kernel is given the length of its data, and never looks at it.
// RUN: %check %s

__global__ void scale(float *values, float factor, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] *= factor;
  // CHECK: :[[@LINE-1]]:3: warning: 'values[i]' is written by every thread of a grid that is rounded up, and 'n' is never tested; the last threads corrupt what follows the data; guard the index [cuda-kernel-out-of-bounds]
}
void scale_all(float *values, int n) {
  scale<<<(n + 255) / 256, 256>>>(values, 2, n);
}

__global__ void clear(float *values, int n) {
  values[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}
void needs_a_multiple(float *values, int n) {
  clear<<<n / 256, 256>>>(values, n);
}
void checks_for_a_multiple(float *values, int n) {
  if (n % 256 == 0)
    clear<<<(n + 255) / 256, 256>>>(values, n);
}
void pads(int n) {
  const int blocks = (n + 255) / 256;
  float *values;
  cudaMalloc(&values, blocks * 256 * sizeof(float));
  clear<<<blocks, 256>>>(values, n);
  cudaFree(values);
}

__global__ void number(int *ranks) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  ranks[i] = i;
}
void may_be_padded(int *ranks, int n) { number<<<(n + 255) / 256, 256>>>(ranks); }

__global__ void per_block(int *counts, int n) { counts[blockIdx.x] = 0; }
void one_for_each_block(int *counts, int n) {
  per_block<<<(n + 255) / 256, 256>>>(counts, n);
}

__global__ void bounded(int *ranks, int n, int last) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= last)
    ranks[i] = i;
}
void has_another_bound(int *ranks, int n) {
  bounded<<<(n + 255) / 256, 256>>>(ranks, n, n - 1);
}

__global__ void clear_rows(float *rows, int width, int pitch) {
  rows[blockIdx.y * pitch + blockIdx.x * 32 + threadIdx.x] = 0;
}
void has_padded_rows(float *rows, int width) {
  const int blocks = (width + 31) / 32;
  clear_rows<<<dim3(blocks, 4), 32>>>(rows, width, blocks * 32);
}

extern float *workspace;
void has_room_to_spare(int n) {
  if (n <= 1 << 20)
    clear<<<(n + 255) / 256, 256>>>(workspace, n);
}
