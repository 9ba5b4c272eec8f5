// Barriers and masks that leave threads out.
// RUN: %check --advice %s

__global__ void guarded(float *d, int n) {
  __shared__ float tile[64];
  tile[threadIdx.x] = d[threadIdx.x];
  if (threadIdx.x < n)
    __syncthreads();
    // CHECK: :[[@LINE-1]]:5: warning: thread 0 waits at this barrier, but thread 63 skips it and goes on; the block may hang, or use data that is not ready; let all threads reach the barrier, and guard only the work around it [cuda-divergent-barrier]
  d[threadIdx.x] = tile[63 - threadIdx.x];
}
void underAGuard(float *d) { guarded<<<1, 64>>>(d, 40); }

__global__ void byData(float *d) {
  __shared__ float tile[64];
  tile[threadIdx.x] = 1;
  if (d[threadIdx.x] > 0)
    __syncthreads();
    // CHECK: :[[@LINE-1]]:5: warning: a thread's own data decides whether it reaches this barrier; the block may hang, or use data that is not ready; let all threads reach the barrier, and guard only the work around it [cuda-divergent-barrier]
  d[threadIdx.x] = tile[threadIdx.x];
}
void underOwnData(float *d) { byData<<<1, 64>>>(d); }

__global__ void halfMask(int *d) {
  d[threadIdx.x] = __shfl_down_sync(0xffff, d[threadIdx.x], 1);
  // CHECK: :[[@LINE-1]]:20: warning: lane 31 makes this call, but its mask 0xffff leaves that lane out; the result is undefined; name every lane that calls [cuda-divergent-barrier]
}
void laneOutsideMask(int *d) { halfMask<<<1, 32>>>(d); }
