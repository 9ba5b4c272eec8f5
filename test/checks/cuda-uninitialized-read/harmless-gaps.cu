// A part of a buffer is left out, and filled later or never used.
// RUN: %check %s

#include <cstdio>
#include <vector>

constexpr int N = 1000, Padded = 1024;

__global__ void smooth(const float *in, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1)
    out[i] = (in[i - 1] + in[i] + in[i + 1]) / 3;
}
__global__ void smooth_all(const float *in, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  if ((unsigned)(i - 1) >= (unsigned)(n - 2))
    out[i] = in[i];
  else
    out[i] = (in[i - 1] + in[i] + in[i + 1]) / 3;
}
__global__ void set_ends(float *out, int n) {
  out[threadIdx.x == 0 ? 0 : n - 1] = 0;
}
__global__ void square(const float *in, float *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i] * in[i];
}
__global__ void reverse(const float *in, float *out, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    out[n - 1 - i] = in[i];
}
__global__ void set_even(float *out) { out[2 * threadIdx.x] = 1; }
__global__ void next_row(float *table, int row) {
  table[row * 32 + threadIdx.x] = table[(row - 1) * 32 + threadIdx.x] + 1;
}
void fill_ends(float *device, int n);

static float *allocate(int n) {
  float *device;
  cudaMalloc(&device, n * sizeof(float));
  return device;
}
static void print(float *device, int n, int first, int end, int step = 1) {
  std::vector<float> all(n);
  cudaMemcpy(all.data(), device, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(device);
  for (int i = first; i < end; i += step)
    printf("%f\n", all[i]);
}

void interior_is_used(const float *in) {
  float *out = allocate(N);
  smooth<<<4, 256>>>(in, out, N);
  print(out, N, 1, N - 1);
}

void ends_are_skipped_by_data(const float *in, const bool *is_valid) {
  float *out = allocate(N), all[N];
  smooth<<<4, 256>>>(in, out, N);
  cudaMemcpy(all, out, sizeof all, cudaMemcpyDeviceToHost);
  cudaFree(out);
  for (int i = 0; i < N; ++i)
    if (is_valid[i])
      printf("%f\n", all[i]);
}

void ends_are_set_by_the_host(const float *in) {
  float *out = allocate(N), all[N];
  smooth<<<4, 256>>>(in, out, N);
  cudaMemcpy(all, out, sizeof all, cudaMemcpyDeviceToHost);
  cudaFree(out);
  all[0] = all[N - 1] = 0;
  for (int i = 0; i < N; ++i)
    printf("%f\n", all[i]);
}

void ends_are_set_by_a_kernel(const float *in) {
  float *out = allocate(N);
  smooth<<<4, 256>>>(in, out, N);
  set_ends<<<1, 2>>>(out, N);
  print(out, N, 0, N);
}

void ends_are_set_out_of_sight(const float *in) {
  float *out = allocate(N);
  smooth<<<4, 256>>>(in, out, N);
  fill_ends(out, N);
  print(out, N, 0, N);
}

void ends_are_copied(const float *in) {
  float *out = allocate(N);
  cudaMemcpy(out, in, sizeof(float), cudaMemcpyDeviceToDevice);
  cudaMemcpy(out + N - 1, in, sizeof(float), cudaMemcpyDeviceToDevice);
  smooth<<<4, 256>>>(in, out, N);
  print(out, N, 0, N);
}

void one_test_finds_both_ends(const float *in) {
  float *out = allocate(N);
  smooth_all<<<4, 256>>>(in, out, N);
  print(out, N, 0, N);
}

void index_counts_down(const float *in) {
  float *out = allocate(N);
  reverse<<<1, 128>>>(in, out, N);
  print(out, N, 0, N);
}

void every_other_is_used() {
  float *out = allocate(128);
  set_even<<<1, 64>>>(out);
  print(out, 128, 0, 128, 2);
}

void padding_stays_on_the_device(const float *values) {
  float *in = allocate(Padded), *middle = allocate(Padded);
  cudaMemcpy(in, values, N * sizeof(float), cudaMemcpyHostToDevice);
  square<<<4, 256>>>(in, middle);
  square<<<4, 256>>>(middle, in);
  print(in, N, 0, N);
  cudaFree(middle);
}

void padding_is_fetched_and_ignored(const float *values) {
  float *in = allocate(Padded), *out = allocate(Padded);
  cudaMemcpy(in, values, N * sizeof(float), cudaMemcpyHostToDevice);
  square<<<4, 256>>>(in, out);
  print(out, Padded, 0, N);
  cudaFree(in);
}

void margin_grows_with_each_pass(const float *in) {
  float *once = allocate(N), *twice = allocate(N);
  smooth<<<4, 256>>>(in, once, N);
  smooth<<<4, 256>>>(once, twice, N);
  print(twice, N, 2, N - 2);
  cudaFree(once);
}

void rows_are_filled_in_turn() {
  float *table = allocate(100 * 32);
  cudaMemset(table, 0, 32 * sizeof(float));
  for (int row = 1; row < 100; ++row)
    next_row<<<1, 32>>>(table, row);
  print(table, 100 * 32, 0, 100 * 32);
}

void chunks_are_uploaded_in_turn(const float *values) {
  float *in = allocate(Padded), *out = allocate(Padded);
  for (int first = 0; first < Padded; first += 32)
    cudaMemcpy(in + first, values + first, 32 * sizeof(float),
               cudaMemcpyHostToDevice);
  square<<<4, 256>>>(in, out);
  print(out, Padded, 0, Padded);
  cudaFree(in);
}

__global__ void masked(const int *in, const int *mask, int *out) {
  out[threadIdx.x] = in[threadIdx.x] & mask[threadIdx.x];
}
__global__ void weighted(const int *in, int *out, int n) {
  out[threadIdx.x] = in[threadIdx.x] * (threadIdx.x < n);
}
__global__ void corrected(const int *in, int *out, int n) {
  out[threadIdx.x] = in[threadIdx.x];
  if (threadIdx.x >= n)
    out[threadIdx.x] = 0;
}

int kernels_drop_the_padding(const int *mask) {
  int *in, *out, all[3 * 64], sum = 0;
  cudaMalloc(&in, 64 * sizeof(int));
  cudaMalloc(&out, sizeof all);
  cudaMemset(in, 0, 60 * sizeof(int));
  masked<<<1, 64>>>(in, mask, out);
  weighted<<<1, 64>>>(in, out + 64, 60);
  corrected<<<1, 64>>>(in, out + 128, 60);
  cudaMemcpy(all, out, sizeof all, cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
  for (int i = 0; i < 3 * 64; ++i)
    sum += all[i];
  return sum;
}

float loops_stop_before_the_padding(const float *values) {
  float *in = allocate(Padded), *out = allocate(Padded), all[Padded], sum = 0;
  cudaMemcpy(in, values, N * sizeof(float), cudaMemcpyHostToDevice);
  square<<<4, 256>>>(in, out);
  cudaMemcpy(all, out, sizeof all, cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
  for (int i = 0; i != N; ++i)
    sum += all[i];
  for (int i = N - 1; i >= 0; --i)
    sum += all[i];
  for (const float *each = all; each < all + N; ++each)
    sum += *each;
  for (int i = 0; i < Padded; ++i)
    if (i < N)
      sum += all[i];
  return sum;
}

int host_drops_the_ends(const float *in, const float *expected) {
  float *out = allocate(N), all[N], scaled[N];
  smooth<<<4, 256>>>(in, out, N);
  cudaMemcpy(all, out, sizeof all, cudaMemcpyDeviceToHost);
  cudaFree(out);
  int wrong = 0;
  for (int i = 0; i < N; ++i) {
    scaled[i] = 2 * all[i];
    const float error = all[i] - expected[i];
    if (i > 0 && i < N - 1 && error > 0.1f)
      ++wrong;
  }
  return wrong + scaled[1];
}

void another_kernel_crops_the_margin(const float *in) {
  float *once = allocate(N), *twice = allocate(N), *inner = allocate(256);
  smooth<<<4, 256>>>(in, once, N);
  smooth<<<4, 256>>>(once, twice, N);
  square<<<1, 256>>>(twice + 2, inner);
  print(inner, 256, 0, 256);
  cudaFree(once);
  cudaFree(twice);
}

float loops_end_early_or_pick_values(float *clamped, float *sums) {
  float *out = allocate(Padded), all[Padded], sum = 0;
  cudaMemset(out, 0, N * sizeof(float));
  cudaMemcpy(all, out, sizeof all, cudaMemcpyDeviceToHost);
  cudaFree(out);
  for (int i = 0; i < Padded; ++i) {
    printf("%f\n", all[i]);
    if (i == 9)
      break;
  }
  for (int i = 0; i < Padded; ++i)
    clamped[i] = all[i] > 0 ? all[i] : 0;
  for (int i = 0; i < Padded; ++i) {
    sum += all[i];
    sums[i] = sum;
  }
  for (int i = 0; i < Padded; ++i)
    if (all[i] == 0)
      return i;
  return -1;
}
