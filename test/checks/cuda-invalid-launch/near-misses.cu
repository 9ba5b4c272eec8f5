// Correct code that differs from a fault in one detail.
// RUN: %check %s

namespace block_checked_against_device_case {
// Sizes above the device's limit are skipped.
__global__ void probe(float *a) { a[threadIdx.x] = 0; }
void block_checked_against_device(float *a) {
  cudaDeviceProp p;
  cudaGetDeviceProperties(&p, 0);
  const int threads = 2048;
  if (threads <= p.maxThreadsPerBlock)
    probe<<<1, threads>>>(a);
  else
    probe<<<1, 1024>>>(a);
}
}

namespace block_of_all_when_small_case {
// A small input gets one block of just its size.
__global__ void ones(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = 1;
}
void block_of_all_when_small(float *a, int n) {
  int blocks = (n + 255) / 256;
  if (n < 256)
    ones<<<blocks, n>>>(a, n);
  else
    ones<<<blocks, 256>>>(a, n);
}
}

namespace fixed_grid_and_bounded_block_case {
// A fixed number of blocks shares at most 65536 elements, so a block has at most 1024 threads.
__global__ void fill(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = 1;
}
void fixed_grid_and_bounded_block(float *a, int n) {
  if (n < 1 || n > 65536)
    return;
  const int blocks = 64;
  fill<<<blocks, (n + blocks - 1) / blocks>>>(a, n);
}
}

namespace remainder_by_memset_case {
// A memset clears the tail.
__global__ void zero(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = 0;
}
void remainder_by_memset(float *a) {
  const int n = 1000, done = n / 256 * 256;
  zero<<<n / 256, 256>>>(a, n);
  cudaMemset(a + done, 0, (n - done) * sizeof(float));
}
}

namespace remainder_on_the_host_case {
// The host handles the elements after the last whole block.
__global__ void twice(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] *= 2;
}
void remainder_on_the_host() {
  const int n = 1000;
  float *a;
  cudaMallocManaged(&a, n * sizeof(float));
  for (int i = 0; i < n; ++i)
    a[i] = i;
  twice<<<n / 256, 256>>>(a, n);
  cudaDeviceSynchronize();
  for (int i = n / 256 * 256; i < n; ++i)
    a[i] *= 2;
  cudaFree(a);
}
}

namespace tail_kernel_with_small_blocks_case {
// A second kernel with two blocks does the rest.
__global__ void bulk(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = 0;
}
__global__ void rest(float *a, int first, int n) {
  int i = first + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = 0;
}
void tail_kernel_with_small_blocks(float *a) {
  const int n = 1000;
  bulk<<<n / 256, 256>>>(a, n);
  rest<<<(n % 256 + 31) / 32, 32>>>(a, n / 256 * 256, n);
}
}

namespace thread_per_column_of_square_case {
// One block row for each 32 columns, and one thread for each column of a matrix that is at most 1024 wide.
__global__ void square(float *a, int n) {
  for (int r = blockIdx.x * 32; r < min(n, (int)blockIdx.x * 32 + 32); ++r)
    a[r * n + threadIdx.x] = 0;
}
void thread_per_column_of_square(float *a, int n) {
  if (n < 1 || n > 1024)
    return;
  square<<<(n + 31) / 32, n>>>(a, n);
}
}

namespace loose_guard_case {
// The guard would let one row too many through, but the grid ends before it.
__global__ void means(float *mean, int rows) {
  int row = blockIdx.x * blockDim.y + threadIdx.y;
  if (row > rows)
    return;
  if (threadIdx.x == 0)
    mean[row] = 0;
}
void loose_guard(float *mean) {
  const int rows = 1024;
  means<<<(rows + 7) / 8, dim3(32, 8)>>>(mean, rows);
}
}
