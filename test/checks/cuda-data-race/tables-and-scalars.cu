// Shared scalars, tables that data indexes, and blocks of unknown size.
// RUN: %check --advice %s

__global__ void flagIsReset(const float *in, int *out, int n) {
  __shared__ int found;
  for (int start = 0; start < n; start += 256) {
    if (threadIdx.x == 0)
      found = 0;
      // CHECK: :[[@LINE-1]]:7: warning: thread 0 writes 'found' in round 2 while thread 1 may still read it from round 1; the result depends on timing; put a barrier between the two [cuda-data-race]
    __syncthreads();
    atomicOr(&found, in[start + threadIdx.x] > 0);
    __syncthreads();
    out[start + threadIdx.x] = found;
  }
}

__global__ void countsWhileClearing(const unsigned char *in, int *out) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 writes 'bins[0]' while thread 255 may write it; the result depends on timing; put a barrier between the two [cuda-data-race]
  atomicAdd(&bins[in[threadIdx.x]], 1);
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}

__global__ void readsWhileCounting(const unsigned char *in, int *out) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[in[threadIdx.x]], 1);
  // CHECK: :[[@LINE-1]]:13: warning: thread 255 writes 'bins[in[threadIdx.x]]' while thread 0 may read it; the result depends on timing; put a barrier between the two [cuda-data-race]
  out[threadIdx.x] = bins[threadIdx.x];
}

__global__ void looksUpWhileLoading(const unsigned char *in, const int *values, int *out) {
  __shared__ int table[256];
  table[threadIdx.x] = values[threadIdx.x];
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 writes 'table[0]' while thread 255 may read it; the result depends on timing; put a barrier between the two [cuda-data-race]
  out[threadIdx.x] = table[in[threadIdx.x]];
}

__global__ void ownColumns(const unsigned char *in, int *out) {
  __shared__ int bins[4 * 256];
  for (int row = 0; row < 4; ++row)
    bins[row * 256 + threadIdx.x] = 0;
  ++bins[(in[threadIdx.x] & 3) << 8 | threadIdx.x];
  out[threadIdx.x] = bins[threadIdx.x];
}

__global__ void allFillTheTable(const unsigned char *in, const int *values, int *out) {
  __shared__ int table[4];
  for (int i = 0; i < 4; ++i)
    table[i] = values[i];
  out[threadIdx.x] = table[in[threadIdx.x] & 3];
}

void launch(const unsigned char *bytes, const float *in, const int *values, int *out, int n) {
  flagIsReset<<<1, 256>>>(in, out, n);
  countsWhileClearing<<<1, 256>>>(bytes, out);
  readsWhileCounting<<<1, 256>>>(bytes, out);
  looksUpWhileLoading<<<1, 256>>>(bytes, values, out);
  ownColumns<<<1, 256>>>(bytes, out);
  allFillTheTable<<<1, 256>>>(bytes, values, out);
}

__global__ void rotate(int *data) {
  extern __shared__ int ring[];
  ring[threadIdx.x] = data[threadIdx.x];
  // CHECK: :[[@LINE-1]]:3: warning: thread 1 writes 'ring[threadIdx.x]' while thread 0 may read it; the result depends on timing; put a barrier between the two [cuda-data-race]
  data[threadIdx.x] = ring[(threadIdx.x + 1) % blockDim.x];
}

__global__ void rotateOneWarp(int *data) {
  extern __shared__ int ring[];
  ring[threadIdx.x] = data[threadIdx.x];
  __syncwarp();
  data[threadIdx.x] = ring[(threadIdx.x + 1) % blockDim.x];
}

int tunedThreads();
void launchTuned(int *data) {
  const int threads = tunedThreads();
  rotate<<<1, threads, threads * sizeof(int)>>>(data);
  rotateOneWarp<<<1, threads, threads * sizeof(int)>>>(data);
}

// An overrun is another mistake, and hides no race.
__global__ void twoMistakes(float *data) {
  __shared__ float row[64];
  row[threadIdx.x] = data[threadIdx.x];
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [cuda-data-race]
  data[threadIdx.x] = row[threadIdx.x + 1];
  // CHECK: :[[@LINE-1]]:23: warning: {{.*}} [cuda-kernel-out-of-bounds]
}
void launchBoth(float *data) { twoMistakes<<<1, 64>>>(data); }

__global__ void anyNumberOfBins(const int *in, int *out, int count) {
  extern __shared__ int bins[];
  for (int j = threadIdx.x; j < count; j += blockDim.x)
    bins[j] = 0;
    // CHECK: :[[@LINE-1]]:5: warning: {{.*}} [cuda-data-race]
  atomicAdd(&bins[in[threadIdx.x]], 1);
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}
void launchLargest(const cudaDeviceProp &device, const int *in, int *out, int count) {
  anyNumberOfBins<<<1, device.maxThreadsPerBlock, count * sizeof(int)>>>(in, out, count);
}
