// Threads that leave a global, shared, constant or local array.
// RUN: %check --advice %s

__global__ void unguarded(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: 'out[i]' writes 96 bytes past the end of 'd'; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}
void roundedUpGrid() {
  float *d;
  cudaMalloc(&d, 1000 * sizeof(float));
  unguarded<<<4, 256>>>(d, 1000);
  cudaFree(d);
}

__global__ void offByOne(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n)
    out[i] = 1;
    // CHECK: :[[@LINE-1]]:5: warning: 'out[i]' writes 4 bytes past the end of 'd'; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}
void anySize(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  offByOne<<<(n + 255) / 256, 256>>>(d, n);
  cudaFree(d);
}

__global__ void smallTile(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'tile[threadIdx.x]' writes 4 bytes past the end of 'tile'; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}
void largerBlock(float *out) { smallTile<<<1, 128>>>(out); }

__global__ void dynamicTile() {
  extern __shared__ float row[];
  row[threadIdx.x + 1] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'row[threadIdx.x + 1]' writes 4 bytes past the end of the dynamic shared memory; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}
void noRoomForHalo() { dynamicTile<<<1, 32, 32 * sizeof(float)>>>(); }

struct Image {
  float *pixels;
  int width, height;
  __device__ float &at(int x, int y) { return pixels[x * width + y]; }
};
__global__ void swapped(Image image) {
  image.at(threadIdx.x, threadIdx.y) = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'image.at(threadIdx.x, threadIdx.y)' writes 900 bytes past the end of its buffer; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}
void throughStructAndHelper() {
  Image image{nullptr, 32, 8};
  cudaMalloc(&image.pixels, 32 * 8 * sizeof(float));
  swapped<<<1, dim3(32, 8)>>>(image);
  cudaFree(image.pixels);
}

__constant__ int count;
__global__ void boundInConstantMemory(float *out) {
  if (threadIdx.x < count)
    out[threadIdx.x] = 0;
    // CHECK: :[[@LINE-1]]:5: warning: 'out[threadIdx.x]' writes 4 bytes past the end of 'd'; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}
void constantSetByTheHost() {
  float *d;
  const int n = 40;
  cudaMalloc(&d, 32 * sizeof(float));
  cudaMemcpyToSymbol(count, &n, sizeof n);
  boundInConstantMemory<<<1, 64>>>(d);
  cudaFree(d);
}

// Whether `width` is 16 is the caller's business.
__global__ void rows(float *sums, int width) { sums[blockIdx.x * width + threadIdx.x] = 0; }
void unrelatedParameter(int height, int width) {
  float *all, *sums;
  cudaMalloc(&all, height * width * sizeof(float));
  cudaMalloc(&sums, height * 16 * sizeof(float));
  rows<<<height, 16>>>(sums, width);
  cudaFree(all);
  cudaFree(sums);
}
