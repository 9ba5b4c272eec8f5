// Races in shared and in global memory.
// RUN: %check --advice %s

__global__ void reverse(float *d) {
  __shared__ float tile[64];
  tile[threadIdx.x] = d[threadIdx.x];
  // CHECK: :[[@LINE-1]]:3: warning: thread 63 writes 'tile[63]' while thread 0 may read it; the result depends on timing; put a barrier between the two [cuda-data-race]
  d[threadIdx.x] = tile[63 - threadIdx.x];
}
void afterALoad(float *d) { reverse<<<1, 64>>>(d); }

__global__ void tiles(float *out, const float *in, int n) {
  __shared__ float tile[64];
  float sum = 0;
  for (int start = 0; start < n; start += 64) {
    tile[threadIdx.x] = in[start + threadIdx.x];
    // CHECK: :[[@LINE-1]]:5: warning: thread 63 writes 'tile[63]' in round 2 while thread 0 may still read it from round 1; the result depends on timing; put a barrier between the two [cuda-data-race]
    __syncthreads();
    sum += tile[63 - threadIdx.x];
  }
  out[threadIdx.x] = sum;
}
void nextRound(float *out, const float *in, int n) { tiles<<<1, 64>>>(out, in, n); }

__global__ void greatest(float *d) {
  __shared__ float best[64];
  int t = threadIdx.x;
  best[t] = d[t];
  __syncthreads();
  for (int half = 32; half > 0; half /= 2)
    if (t < half && best[t] < best[t + half])
      best[t] = best[t + half];
      // CHECK: :[[@LINE-1]]:7: warning: thread 16 writes 'best[16]' while thread 0 may read it; the result depends on timing; put a barrier between the two [cuda-data-race]
  if (t == 0)
    *d = best[0];
}
void underACondition(float *d) { greatest<<<1, 64>>>(d); }

__global__ void total(float *sum, const float *in) {
  *sum += in[threadIdx.x];
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 writes '*sum' while thread 1 may write it; the result depends on timing; make the update atomic [cuda-data-race]
}
void plainSum(float *sum, const float *in) { total<<<1, 64>>>(sum, in); }

__global__ void histogram(int *out, const unsigned char *in) {
  __shared__ int bins[64];
  if (threadIdx.x < 64)
    bins[threadIdx.x] = 0;
  __syncthreads();
  bins[in[threadIdx.x] / 4]++;
  // CHECK: :[[@LINE-1]]:3: warning: 256 threads update 'bins[in[threadIdx.x] / 4]' at once, in an array with fewer elements, so two of them meet; the result depends on timing; make the update atomic [cuda-data-race]
  __syncthreads();
  out[threadIdx.x % 64] = bins[threadIdx.x % 64];
}
void moreThreadsThanBins(int *out, const unsigned char *in) { histogram<<<1, 256>>>(out, in); }
