// The first thread of the last block writes that block's result.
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
