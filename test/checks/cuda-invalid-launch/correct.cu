// Correct code that looks suspicious.
// RUN: %check %s

#include <algorithm>
#include <cmath>

// Each thread handles four elements, a block apart.
__global__ void four(float *a, int n) {
  for (int k = 0; k < 4; ++k) {
    int i = blockIdx.x * 1024 + k * 256 + threadIdx.x;
    if (i < n)
      a[i] = 0;
  }
}
void four_items_each(float *a, int n) {
  four<<<(n + 1023) / 1024, 256>>>(a, n);
}

// The limit is raised for the instance that is launched.
template <class T> __global__ void big(T *a) {
  extern __shared__ char raw[];
  raw[threadIdx.x] = 1;
  a[threadIdx.x] = raw[threadIdx.x];
}
void opt_in_for_template(float *a) {
  cudaFuncSetAttribute(big<float>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                       65536);
  big<<<1, 32, 65536>>>(a);
}

// The limit is raised for each kernel of a global table.
__global__ void listed(float *a) {
  extern __shared__ float big1[];
  big1[threadIdx.x] = 1;
  a[threadIdx.x] = big1[threadIdx.x];
}
static const void *const kernels[] = {(const void *)listed};
void opt_in_through_table(float *a) {
  for (const void *k : kernels)
    cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
  listed<<<1, 32, 65536>>>(a);
}

// The launch is skipped when there is no whole block.
__global__ void body(float *a) { a[blockIdx.x * 256 + threadIdx.x] = 0; }
static void bodyAndTail(float *a, int n) {
  if (n / 256)
    body<<<n / 256, 256>>>(a);
  if (n % 256)
    body<<<1, n % 256>>>(a + n / 256 * 256);
}
void empty_grid_is_skipped(float *a) { bodyAndTail(a, 100); }

// The chunks together cover the data.
__global__ void chunk(float *a, int first, int n) {
  int i = first + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = 0;
}
void chunks_in_a_loop(float *a) {
  const int n = 1 << 20, size = 4096;
  for (int first = 0; first < n; first += size)
    chunk<<<size / 256, 256>>>(a, first, n);
}

// Each call does one slice, and the caller passes the slices in turn.
__global__ void slice(float *a, int first, int n) {
  int i = first + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = 0;
}
void one_slice_per_step(float *a, bool (*more)()) {
  const int n = 1 << 20, size = 4096;
  int first = 0;
  do {
    slice<<<size / 256, 256>>>(a, first, n);
    first += size;
  } while (first < n && more());
}

// A matrix is symmetric, so the grid covers half its rows and each thread writes both mirror images.
__global__ void window(float *w, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    w[i] = w[n - 1 - i] = i;
}
void half_grid_writes_both_ends(float *w) {
  const int n = 1024;
  window<<<n / 2 / 128, 128>>>(w, n);
}

// A kernel for images is given one row.
__global__ void image(float *a, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x,
      y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h)
    a[y * w + x] = 0;
}
void one_row_of_image_kernel(float *a) {
  image<<<(int)std::ceil(1000 / 256.0), 256>>>(a, 1000, 1);
}
