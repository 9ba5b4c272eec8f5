// In a library nobody knows the size that a guard tests. An access is judged
// only if that guard has no bearing on its index.
// RUN: %check %s

__global__ void unpack(const unsigned char *in, float *out, int n) {
  unsigned char packed[16];
  for (int start = threadIdx.x * 32; start < n; start += 1024) {
    for (int j = 0; j < 16; ++j)
      packed[j] = in[start / 2 + j];
    for (int k = 0; k < 32; ++k)
      out[start + k] = packed[k] >> 4;
      // CHECK: :[[@LINE-1]]:24: warning: 'packed[k]' reads 1 byte past the end of 'packed'; it gets other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
  }
}
void launchUnpack(const unsigned char *in, float *out, int n) { unpack<<<1, 32>>>(in, out, n); }

__global__ void stage(const float *in, float *out, int n) {
  __shared__ float tile[128];
  int own = threadIdx.x, i = blockIdx.x * blockDim.x + own;
  if (i < n) {
    tile[own] = in[i];
    // CHECK: :[[@LINE-1]]:5: warning: 'tile[own]' writes 4 bytes past the end of 'tile'; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
    out[i] = tile[own];
  }
}
void launchStage(const float *in, float *out, int n) { stage<<<(n + 255) / 256, 256>>>(in, out, n); }
// With one block, the size is what keeps the other threads away.
void launchStageOnce(const float *in, float *out, int n) { stage<<<1, 512>>>(in, out, n); }

__global__ void guardedByThread(const float *in, float *out, int n) {
  __shared__ float tile[128];
  if (threadIdx.x < n)
    tile[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  for (int j = threadIdx.x; j < n; j += blockDim.x)
    out[blockIdx.x * n + j] = tile[j];
}

__global__ void guardedByRest(const float *in, float *out, int n) {
  __shared__ float tile[128];
  int rest = min(128, n - (int)blockIdx.x * 128);
  if (threadIdx.x < rest) {
    tile[threadIdx.x] = in[blockIdx.x * 128 + threadIdx.x];
    out[blockIdx.x * 128 + threadIdx.x] = tile[threadIdx.x];
  }
}

struct Cursor {
  int at;
};
__global__ void guardedCounters(const float *in, float *out, int n) {
  float row[8] = {};
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0, j = 0; k < 64; ++k, ++j) {
    const int twice = 2 * k;
    const Cursor before = {k};
    if (k < n) {
      const Cursor copy = before;
      row[j] += row[twice] + row[copy.at];
    }
  }
  for (int k = 0, step = 0; k < n; ++k, step += 8)
    row[step] += in[i];
  out[i] = row[0];
}

__global__ void guardedByMode(float *out, int n, int mode) {
  float row[8] = {};
  int i = blockIdx.x * blockDim.x + threadIdx.x, wide = 0;
  if (mode > 1)
    wide = 1;
  if (i < n && wide)
    row[12] = 1;
  if (mode > 2)
    row[14] = 1;
  out[i] = row[0];
}

void launchGuarded(const float *in, float *out, int n, int blocks) {
  guardedByThread<<<blocks, 256>>>(in, out, n);
  guardedByRest<<<blocks, 256>>>(in, out, n);
  guardedCounters<<<blocks, 256>>>(in, out, n);
  guardedByMode<<<blocks, 256>>>(out, n, blocks);
}

__global__ void upToCount(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n)
    return;
  out[i] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'out[i]' is written for one index more than the grid is computed for; that is past the end of the data, and corrupts what follows; tighten the guard by one [cuda-kernel-out-of-bounds]
}
void clearCount(float *out, int n) { upToCount<<<(n + 255) / 256, 256>>>(out, n); }

__global__ void upToLast(int *offsets, int last) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= last)
    offsets[i] = 0;
}
void clearOffsets(int *offsets, int rows) {
  upToLast<<<(rows + 256) / 256, 256>>>(offsets, rows);
  upToLast<<<rows / 256 + 1, 256>>>(offsets, rows);
  upToLast<<<(rows + 255) / 256, 256>>>(offsets, rows - 1);
}

template <int Size> __global__ void reverse(float *data) {
  __shared__ float row[Size];
  row[threadIdx.x] = data[threadIdx.x];
  // CHECK: :[[@LINE-1]]:3: warning: 'row[threadIdx.x]' writes 4 bytes past the end of 'row'{{.*}} [cuda-kernel-out-of-bounds]
  __syncthreads();
  data[threadIdx.x] = row[blockDim.x - 1 - threadIdx.x];
}
void dispatch(float *data, int total, int rows) {
  if (total / rows == 64)
    reverse<64><<<1, total / rows>>>(data);
  else if (total / rows == 128)
    reverse<64><<<1, total / rows>>>(data);
}

__global__ void upToHeight(float *image, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y <= height)
    image[y * width + x] = 0;
    // CHECK: :[[@LINE-1]]:5: warning: 'image[y * width + x]' is written for one index more{{.*}} [cuda-kernel-out-of-bounds]
}
void clearImages(float *image, int width, int height, int count) {
  upToHeight<<<dim3((width + 15) / 16, (height * count + 15) / 16), dim3(16, 16)>>>(image, width, height * count);
}

// The grid takes any number of rows, which says nothing of their width.
__global__ void stage_by_fours(int width) {
  extern __shared__ float4 fours[];
  if (threadIdx.x * 4 < width)
    fours[threadIdx.x] = {};
}
void has_widths_of_fours(int rows, int width) {
  stage_by_fours<<<(rows + 7) / 8, 1024, width * sizeof(float)>>>(width);
}

// With 1001 on each side, the offset would not fit an `int`.
__global__ void clear_tensors(double *field, int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < side)
    field[x] = 0;
}
void has_a_cube(int side) {
  double *field;
  cudaMalloc(&field, 9 * sizeof(double) * side * side * side);
  clear_tensors<<<(side + 255) / 256, 256>>>(field + 3 * side * side * side, side);
  cudaFree(field);
}
