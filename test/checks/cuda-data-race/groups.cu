// Cooperative groups give a thread's place, as threadIdx does.
// RUN: %check --advice %s

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ void sumWarps(const float *in, float *out, float *partial) {
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  if (warp.thread_rank() == 0)
    partial[warp.meta_group_rank()] = in[cg::this_grid().thread_rank()];
    // CHECK: :[[@LINE-1]]:5: warning: thread 32 writes 'partial[1]' while thread 0 may read it; the result depends on timing; put a barrier between the two [cuda-data-race]
  if (block.thread_index().x == 0)
    for (int i = 0; i < warp.meta_group_size(); ++i)
      out[block.group_index().x] += partial[i];
}

__global__ void withoutBarrier(const float *in, float *out) {
  __shared__ float partial[8];
  sumWarps(in, out, partial);
}

__global__ void withBarrier(const float *in, float *out) {
  __shared__ float partial[8];
  cg::thread_block block = cg::this_thread_block();
  auto warp = cg::tiled_partition<32>(block);
  if (warp.thread_rank() == 0)
    partial[warp.meta_group_rank()] = in[block.thread_rank()];
  block.sync();
  out[cg::this_grid().thread_rank()] = partial[warp.thread_rank() % warp.meta_group_size()];
}

__global__ void byVector(float *out) {
  __shared__ float tile[16][16];
  const int2 own = make_int2(threadIdx.x, threadIdx.y);
  tile[own.y][own.x] = out[own.y * 16 + own.x];
  // CHECK: :[[@LINE-1]]:3: warning: thread (0, 1) writes 'tile[1][0]' while thread (1, 0) may read it; the result depends on timing; put a barrier between the two [cuda-data-race]
  out[own.y * 16 + own.x] = tile[own.x][own.y];
}

void launch(const float *in, float *out) {
  withoutBarrier<<<4, 256>>>(in, out);
  withBarrier<<<4, 256>>>(in, out);
  byVector<<<1, dim3(16, 16)>>>(out);
}
