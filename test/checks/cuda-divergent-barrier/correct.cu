// Correct code that looks suspicious.
// RUN: %check %s

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

// All threads read the same shared flag between barriers.
__global__ void converge(float *a) {
  __shared__ int again;
  int t = threadIdx.x;
  for (;;) {
    if (t == 0)
      again = 0;
    __syncthreads();
    if (a[t] > 1) {
      a[t] /= 2;
      atomicOr(&again, 1);
    }
    __syncthreads();
    int go = again;
    __syncthreads();
    if (!go)
      break;
  }
}
void loop_until_shared_flag(float *a) { converge<<<1, 64>>>(a); }

// __syncthreads_or gives all threads one answer.
__global__ void vote(float *a) {
  __shared__ float s[64];
  int t = threadIdx.x;
  s[t] = a[t];
  if (__syncthreads_or(s[t] < 0)) {
    float v = s[63 - t];
    __syncthreads();
    s[t] = v;
  }
  a[t] = s[t];
}
void branch_on_block_vote(float *a) { vote<<<1, 64>>>(a); }

// In a block of one warp, the shuffled value is uniform.
__global__ void broadcast(int *a) {
  __shared__ int s[32];
  int t = threadIdx.x;
  s[t] = a[t];
  if (__shfl_sync(~0u, s[t], 0) > 0) {
    __syncthreads();
    a[t] = s[31 - t];
  } else
    a[t] = -s[t];
}
void branch_on_broadcast(int *a) { broadcast<<<1, 32>>>(a); }

// Each group of eight lanes names itself.
__global__ void octets(int *a) {
  unsigned t = threadIdx.x, mask = 0xffu << (t & 24);
  a[t] = __shfl_xor_sync(mask, a[t], 1, 8);
}
void masks_of_subgroups(int *a) { octets<<<1, 64>>>(a); }

// The ballot names just the lanes that go on.
__global__ void ballot(int *a, int n) {
  int t = threadIdx.x;
  unsigned m = __ballot_sync(~0u, t < n);
  if (t < n)
    a[t] = __shfl_sync(m, a[t], 0);
}
void mask_from_ballot(int *a) { ballot<<<1, 32>>>(a, 20); }

// The loop counts by blocks, so all threads make the same rounds.
__global__ void tiles(float *a, int n) {
  __shared__ float s[64];
  int t = threadIdx.x;
  for (int i = t; i - t < n; i += 64) {
    s[t] = i < n ? a[i] : 0;
    __syncthreads();
    if (i < n)
      a[i] = s[63 - t];
    __syncthreads();
  }
}
void bound_without_the_thread(float *a, int n) {
  tiles<<<1, 64>>>(a, n);
  tiles<<<1, 64>>>(a, 100);
}

// i - t is the first index of the block, so every thread loads the same element.
__global__ void head(float *a, const int *flags, int base) {
  __shared__ float s[64];
  int t = threadIdx.x, i = base + blockIdx.x * 64 + t;
  s[t] = a[i];
  if (flags[i - t]) {
    __syncthreads();
    a[i] = s[63 - t];
  } else
    a[i] = -s[t];
}
void flag_at_first_index_of_block(float *a, const int *flags, int base) {
  head<<<4, 64>>>(a, flags, base);
}

// The row's bounds depend on the block alone.
__global__ void csr(float *out, const float *v, const int *start) {
  __shared__ float s[32];
  int t = threadIdx.x;
  float sum = 0;
  for (int j = start[blockIdx.x]; j < start[blockIdx.x + 1]; j += 32) {
    s[t] = j + t < start[blockIdx.x + 1] ? v[j + t] : 0;
    __syncthreads();
    sum += s[31 - t];
    __syncthreads();
  }
  out[blockIdx.x * 32 + t] = sum;
}
void block_per_sparse_row(float *out, const float *v, const int *start) {
  csr<<<8, 32>>>(out, v, start);
}

// Only the first warp synchronises its tile.
__global__ void firstTile(int *a) {
  __shared__ int s[64];
  auto b = cg::this_thread_block();
  auto w = cg::tiled_partition<32>(b);
  int t = b.thread_rank();
  s[t] = a[t];
  b.sync();
  if (t < 32) {
    s[t] += s[t + 32];
    w.sync();
    a[t] = s[31 - t];
  }
}
void tile_sync_in_one_warp(int *a) { firstTile<<<1, 64>>>(a); }

// A whole block leaves together.
__global__ void upper(float *a) {
  __shared__ float s[64];
  if (blockIdx.x > blockIdx.y)
    return;
  int t = threadIdx.x, i = (blockIdx.y * 2 + blockIdx.x) * 64 + t;
  s[t] = a[i];
  __syncthreads();
  a[i] = s[63 - t];
}
void whole_block_returns(float *a) { upper<<<dim3(2, 2), 64>>>(a); }

// The mask of a partial warp is computed in 64 bits.
__global__ void partial(int *a, int n) {
  unsigned mask = (1ull << n) - 1;
  if (threadIdx.x < n)
    a[threadIdx.x] = __shfl_sync(mask, a[threadIdx.x], 0);
}
void computed_mask(int *a) {
  partial<<<1, 32>>>(a, 32);
  partial<<<1, 32>>>(a, 7);
}
