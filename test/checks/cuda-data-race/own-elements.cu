// Correct code in which a guard or the block's size keeps the threads apart.
// RUN: %check %s

namespace one_warp {
// One warp per block; the properties come from the caller.
__global__ void reverse(int *d) {
  extern __shared__ int s[];
  s[threadIdx.x] = d[threadIdx.x];
  __syncwarp();
  d[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}
void run(int *d, const cudaDeviceProp &prop) {
  reverse<<<1, prop.warpSize, prop.warpSize * sizeof(int)>>>(d);
}
}

namespace bins_of_a_warp {
// Each warp owns 32 bins, and only counts the keys that fall in them.
__global__ void count(const unsigned char *keys, int *out, int n) {
  __shared__ int bins[256];
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  bins[threadIdx.x] = 0;
  __syncwarp();
  for (int i = lane; i < n; i += 32) {
    int key = keys[i];
    if (key / 32 == warp)
      atomicAdd(&bins[key], 1);
  }
  __syncwarp();
  out[threadIdx.x] = bins[threadIdx.x];
}
void run(const unsigned char *keys, int *out, int n) { count<<<1, 256>>>(keys, out, n); }
}

namespace own_root {
// The guard makes the loaded index the thread's own.
__global__ void markRoots(const int *parent, const int *weight, int *out) {
  __shared__ int s[256];
  s[threadIdx.x] = weight[threadIdx.x];
  __syncthreads();
  int root = parent[threadIdx.x];
  if (root == threadIdx.x)
    s[root] = 0;
  out[threadIdx.x] = s[threadIdx.x];
}
void run(const int *parent, const int *weight, int *out) { markRoots<<<1, 256>>>(parent, weight, out); }
}

namespace few_threads {
// Correct for n <= 4 distinct slots: only n threads pass the guard.
__global__ void scatter(const int *slot, int *data, int n) {
  __shared__ int acc[4];
  if (threadIdx.x < 4)
    acc[threadIdx.x] = 0;
  __syncthreads();
  if (threadIdx.x < n)
    acc[slot[threadIdx.x]] += data[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 4)
    data[threadIdx.x] = acc[threadIdx.x];
}
void run(const int *permutation, int *data, int n) {
  scatter<<<1, 64>>>(permutation, data, n);
}
}
