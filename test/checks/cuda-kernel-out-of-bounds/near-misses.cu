// Correct code that differs from a fault in one detail.
// RUN: %check %s

namespace power_of_two_by_popcount_case {
// The host accepts only powers of two, so i ^ 1 is below n.
__global__ void partner(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = in[i ^ 1];
}
void power_of_two_by_popcount(float *out, int n) {
  if (n < 2 || __builtin_popcount(n) != 1)
    return;
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  cudaMemset(d, 0, n * sizeof(float));
  partner<<<(n + 255) / 256, 256>>>(out, d, n);
  cudaFree(d);
}
}

namespace precondition_checked_out_of_sight_case {
// A helper in another file aborts unless its condition holds, as CHECK macros do.
void require(bool condition, const char *message);
__global__ void clear2(float *a, int n) {
  int i = (blockIdx.x * blockDim.x + threadIdx.x) * 2;
  if (i < n)
    a[i] = a[i + 1] = 0;
}
void precondition_checked_out_of_sight(int n) {
  require(n % 2 == 0, "n must be even");
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  clear2<<<(n + 511) / 512, 256>>>(d, n);
  cudaFree(d);
}
}

namespace threads_leave_by_assembly_case {
// The exit instruction ends the threads that are past the end.
__global__ void exits(int *a, int n) {
  int i = threadIdx.x;
  if (i >= n)
    asm volatile("exit;");
  a[i] = 0;
}
void threads_leave_by_assembly() {
  int *d;
  cudaMalloc(&d, 400);
  exits<<<1, 128>>>(d, 100);
  cudaFree(d);
}
}
