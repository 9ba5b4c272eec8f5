// Launches that are refused, and grids that are too small.
// RUN: %check --advice %s

__global__ void clear(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 0;
}
__global__ void __launch_bounds__(128) bounded() {}

void tooManyThreads(float *d) {
  clear<<<1, dim3(64, 32)>>>(d, 64);
  // CHECK: :[[@LINE-1]]:3: warning: a block has 2048 threads, but the limit is 1024; the launch fails, and the kernel never runs; use smaller blocks, and more of them [cuda-invalid-launch]
}
void tallGrid(float *d) {
  clear<<<dim3(1, 70000), 32>>>(d, 32);
  // CHECK: :[[@LINE-1]]:3: warning: the grid has 70000 blocks in y, but the limit is 65535; the launch fails, and the kernel never runs; put the large count in x [cuda-invalid-launch]
}
void noBlocks(float *d) {
  const int n = 100;
  clear<<<n / 256, 256>>>(d, n);
  // CHECK: :[[@LINE-1]]:3: warning: the grid has no blocks, since 100 / 256 is rounded down; the launch fails, and the kernel never runs; round it up [cuda-invalid-launch]
}
void swapped(float *d, int n) {
  clear<<<256, (n + 255) / 256>>>(d, n);
  // CHECK: :[[@LINE-1]]:3: warning: the block is given the number of blocks, and the grid that of threads, which passes the limit of 1024 threads for a large input; the launch fails, and the kernel never runs; swap the two [cuda-invalid-launch]
}
void pastItsBounds() {
  bounded<<<1, 256>>>();
  // CHECK: :[[@LINE-1]]:3: warning: a block has 256 threads, but the __launch_bounds__ of 'bounded' allow 128; the launch fails, and the kernel never runs; use smaller blocks, or raise the bound [cuda-invalid-launch]
}
void noOptIn(float *d) {
  clear<<<1, 32, 64 * 1024>>>(d, 32);
  // CHECK: :[[@LINE-1]]:3: warning: a block asks for 65536 bytes of dynamic shared memory, but gets at most 49152 by default; the launch fails, and the kernel never runs; raise cudaFuncAttributeMaxDynamicSharedMemorySize with cudaFuncSetAttribute first [cuda-invalid-launch]
}
void roundedDown(float *d) {
  const int n = 1000;
  clear<<<n / 256, 256>>>(d, n);
  // CHECK: :[[@LINE-1]]:3: warning: the launch leaves part of the data unprocessed: the grid is too small; round the number of blocks up [cuda-invalid-launch]
}
void otherDivisor(float *d, int n) {
  clear<<<(n - 1) / 128 + 1, 64>>>(d, n);
  // CHECK: :[[@LINE-1]]:3: warning: the launch leaves part of the data unprocessed: the grid is computed for blocks of 128, but they have 64 threads; use one number for both [cuda-invalid-launch]
}
void ceilingOfInteger(float *d, int n) {
  clear<<<ceil(n / 256), 256>>>(d, n);
  // CHECK: :[[@LINE-1]]:3: warning: the launch leaves part of the data unprocessed: the quotient of two integers is rounded down before 'ceil' sees it; round it up in integers [cuda-invalid-launch]
}
