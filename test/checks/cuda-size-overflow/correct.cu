// Correct code that looks suspicious.
// RUN: %check %s

#include <cstdint>

// threadIdx.x - 1 converts back to the int -1, and the caller's pointer has a ghost cell before it.
__global__ void ghost(float *out, const float *in) {
  int left = threadIdx.x - 1;
  out[threadIdx.x] = in[left];
}
void negative_index_from_thread_index(float *out, const float *interior) {
  ghost<<<1, 64>>>(out, interior);
}

// A 32-bit hash is meant to wrap, and indexes a table of 2^32 bytes.
__global__ void mark(char *table) {
  table[(threadIdx.x + 7) * 2654435761u] = 1;
}
void hash_into_full_table() {
  char *d;
  cudaMalloc(&d, 1ull << 32);
  mark<<<1, 64>>>(d);
  cudaFree(d);
}

// The generator is meant to wrap, and the remainder is small.
void random_size() {
  uint32_t seed = 12345;
  seed = seed * 1664525u + 1013904223u;
  char *d;
  cudaMalloc(&d, seed % 4096 + 1);
  cudaFree(d);
}

// The high bits of a wrapping hash pick a slot.
void slot_from_high_bits(int *table) {
  uint32_t key = 1234567;
  uint32_t slot = key * 2654435761u >> 22;
  cudaMemset(table + slot, 0, sizeof(int));
}

// Negating an unsigned size gives its padding.
void padding_by_negation() {
  unsigned n = 1000, padding = -n & 255;
  char *d;
  cudaMalloc(&d, n + padding);
  cudaFree(d);
}

// The mask is a negated alignment.
void align_with_negated_mask() {
  unsigned n = 1000, alignment = 256;
  char *d;
  cudaMalloc(&d, (n + alignment - 1) & -alignment);
  cudaFree(d);
}

// Adding a negative int to an unsigned count gives the smaller count.
void negative_delta() {
  unsigned n = 1000;
  int delta = -24;
  char *d;
  cudaMalloc(&d, n + delta);
  cudaFree(d);
}

// sizeof comes first, so the product has 64 bits.
void sizeof_first() {
  int w = 50000, h = 50000;
  float *d;
  cudaMalloc(&d, sizeof(float) * w * h);
  cudaFree(d);
}

// The index is widened before the product.
__global__ void wide(char *a) {
  a[(size_t)blockIdx.x * blockDim.x + threadIdx.x] = 0;
}
void widened_index() {
  char *d;
  cudaMalloc(&d, 5ull << 30);
  wide<<<5 << 20, 1024>>>(d);
  cudaFree(d);
}

// Three billion fits an unsigned int.
__global__ void fits(char *a, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = 0;
}
void unsigned_index_fits() {
  unsigned n = 3000000000u;
  char *d;
  cudaMalloc(&d, n);
  fits<<<(n + 255) / 256, 256>>>(d, n);
  cudaFree(d);
}

// A difference of two unsigned numbers is read as a signed step.
void signed_step_from_unsigned(float *rows) {
  unsigned from = 8, to = 4;
  int step = to - from;
  cudaMemset(rows + 16 + step, 0, sizeof(float));
}

// The largest unsigned value means "no limit".
void all_ones_as_no_limit() {
  unsigned limit = -1, n = 1000;
  char *d;
  cudaMalloc(&d, n < limit ? n : limit);
  cudaFree(d);
}

// The offset of a neighbour is negative, and the sum is in range.
__global__ void neighbours(float *out, const float *in) {
  unsigned i = threadIdx.x + 1;
  float sum = 0;
  for (int d = -1; d <= 1; ++d)
    sum += in[i + d];
  out[i] = sum;
}
void negative_offset_in_large_buffer(float *out) {
  float *d;
  cudaMalloc(&d, 6ull << 30);
  cudaMemset(d, 0, 6ull << 30);
  neighbours<<<1, 64>>>(out, d);
  cudaFree(d);
}
