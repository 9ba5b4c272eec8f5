// Correct code that differs from a fault in one detail.
// RUN: %check %s

namespace flag_of_a_row_of_whole_blocks_case {
// The host makes rowLength a multiple of the block, so all threads of a block test the same flag.
__global__ void rows(float *a, const int *active, int rowLength) {
  __shared__ float s[64];
  int t = threadIdx.x, i = blockIdx.x * 64 + t;
  s[t] = a[i];
  if (active[i / rowLength]) {
    __syncthreads();
    a[i] = s[63 - t];
  } else
    a[i] = 2 * s[t];
}
void flag_of_a_row_of_whole_blocks(float *a, const int *active, int tiles) {
  rows<<<4 * tiles, 64>>>(a, active, tiles * 64);
}
}

namespace flag_of_tile_with_offset_case {
// first is a multiple of 64, so i / 64 is the same for the whole block.
__global__ void tileFlag(float *a, const int *dirty, int firstTile) {
  __shared__ float s[64];
  int t = threadIdx.x, i = (firstTile + blockIdx.x) * 64 + t;
  s[t] = a[i];
  if (dirty[i / 64]) {
    __syncthreads();
    a[i] = s[63 - t];
  } else
    a[i] = -s[t];
}
void flag_of_tile_with_offset(float *a, const int *dirty, int firstTile) {
  tileFlag<<<4, 64>>>(a, dirty, firstTile);
}
}

namespace numbered_barrier_case {
// The argument of __barrier_sync is the number of a barrier, not a mask of lanes.
__global__ void named(int *a) {
  __shared__ int s[64];
  int t = threadIdx.x;
  s[t] = a[t];
  __barrier_sync(0);
  a[t] = s[63 - t];
}
void numbered_barrier(int *a) { named<<<1, 64>>>(a); }
}

namespace rounds_over_padded_slices_case {
// Rows start and end at multiples of 32, which the kernel computes, so all threads make the same rounds.
__global__ void slices(float *out, const float *v, const int *slice) {
  __shared__ float s[32];
  int t = threadIdx.x;
  s[t] = 0;
  for (int j = slice[blockIdx.x] * 32 + t; j < slice[blockIdx.x + 1] * 32;
       j += 32) {
    s[t] += v[j];
    __syncthreads();
  }
  __syncthreads();
  out[blockIdx.x * 32 + t] = s[31 - t];
}
void rounds_over_padded_slices(float *out, const float *v, const int *slice) {
  slices<<<8, 32>>>(out, v, slice);
}
}
