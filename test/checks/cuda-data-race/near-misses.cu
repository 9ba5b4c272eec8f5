// Correct code that differs from a fault in one detail.
// RUN: %check %s

namespace floyd_warshall_tile_case {
// With a zero diagonal, round k never improves row k or column k, so nobody writes what others read.
__global__ void floyd(int *d) {
  __shared__ int s[16][16];
  int x = threadIdx.x, y = threadIdx.y;
  s[y][x] = x == y ? 0 : d[y * 16 + x];
  __syncthreads();
  for (int k = 0; k < 16; ++k) {
    int via = s[y][k] + s[k][x];
    if (via < s[y][x])
      s[y][x] = via;
    __syncthreads();
  }
  d[y * 16 + x] = s[y][x];
}
void floyd_warshall_tile(int *distances) {
  floyd<<<1, dim3(16, 16)>>>(distances);
}
}

namespace grid_known_to_be_one_case {
// One block has the whole row when the grid is sized for it, since n <= 256.
__global__ void blockSum(float *out, const float *in, int n) {
  __shared__ float s[256];
  int t = threadIdx.x;
  s[t] = t < n ? in[t] : 0;
  __syncthreads();
  for (int h = 128; h; h /= 2) {
    if (t < h)
      s[t] += s[t + h];
    __syncthreads();
  }
  if (t == 0)
    *out += s[0];
}
void grid_known_to_be_one(float *out, const float *in, int n) {
  if (n < 1 || n > 256)
    return;
  blockSum<<<(n + 255) / 256, 256>>>(out, in, n);
}
}

namespace half_warp_shuffle_then_syncwarp_case {
// The full __syncwarp() orders the write before the read; the lower half only passes one more before it.
__global__ void halfWarp(int *a) {
  __shared__ int s[16];
  int t = threadIdx.x, v = a[t];
  if (t < 16) {
    v += __shfl_xor_sync(0xffff, v, 1);
    s[t] = v;
  }
  __syncwarp();
  if (t >= 16)
    a[t] = s[t - 16];
}
void half_warp_shuffle_then_syncwarp(int *a) { halfWarp<<<1, 32>>>(a); }
}

namespace last_thread_stores_halo_case {
// The last live thread stores the right halo in the slot of a thread that is past the end.
__global__ void halo(float *out, const float *in, int n) {
  __shared__ float s[65];
  int t = threadIdx.x, i = blockIdx.x * 64 + t;
  if (i < n)
    s[t] = in[i];
  if (i == n - 1)
    s[t + 1] = 0;
  else if (t == 63 && i < n)
    s[64] = in[i + 1];
  __syncthreads();
  if (i < n)
    out[i] = s[t + 1] - s[t];
}
void last_thread_stores_halo(float *out, const float *in, int n) {
  halo<<<(n + 63) / 64, 64>>>(out, in, n);
}
}
