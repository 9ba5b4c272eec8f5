// The thread that overruns lies within the last block.
// RUN: %check %s

__global__ void mark(int *marks) {
  if (threadIdx.x == 0)
    marks[blockIdx.x] = 1;
    // CHECK: :[[@LINE-1]]:5: warning: 'marks[blockIdx.x]' writes 4 bytes past the end of 'marks'; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}

void sized_by_floor(int n) {
  int *marks;
  cudaMalloc(&marks, n / 256 * sizeof(int));
  mark<<<(n + 255) / 256, 256>>>(marks);
  cudaFree(marks);
}

__global__ void mark_rows(int *marks) {
  if (threadIdx.x % 32 == 0)
    marks[blockIdx.x * 8 + threadIdx.x / 32] = 1;
    // CHECK: :[[@LINE-1]]:5: warning: 'marks[blockIdx.x * 8 + threadIdx.x / 32]' writes 28 bytes past the end of 'marks'; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}

void one_for_each_warp(int rows) {
  int *marks;
  cudaMalloc(&marks, rows * sizeof(int));
  mark_rows<<<(rows + 7) / 8, 256>>>(marks);
  cudaFree(marks);
}

__global__ void clear_row(int *rows, int width) {
  if (threadIdx.x <= width)
    rows[blockIdx.x * width + threadIdx.x] = 0;
    // CHECK: :[[@LINE-1]]:5: warning: 'rows[blockIdx.x * width + threadIdx.x]' writes 4 bytes past the end of 'rows'; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}

void one_block_for_each_row() {
  int *rows;
  cudaMalloc(&rows, 20 * 100 * sizeof(int));
  clear_row<<<20, 128>>>(rows, 100);
  cudaFree(rows);
}
