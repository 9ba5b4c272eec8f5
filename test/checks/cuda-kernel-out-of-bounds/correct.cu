// Correct code that looks suspicious.
// RUN: %check %s

#include <cassert>
#include <cstdint>

// The assertion makes n a multiple of four.
__global__ void clear4(float *a, int n) {
  int i = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
  if (i < n)
    for (int j = 0; j < 4; ++j)
      a[i + j] = 0;
}
void asserted_multiple(int n) {
  assert(n % 4 == 0);
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  clear4<<<(n + 1023) / 1024, 256>>>(d, n);
  cudaFree(d);
}

// A size_t below zero wraps and fails the guard.
__global__ void left(float *out, const float *in, size_t n) {
  size_t i = threadIdx.x;
  out[i] = i - 1 < n ? in[i - 1] : 0;
}
void unsigned_wrap_as_guard(float *out) {
  float *d;
  cudaMalloc(&d, 256);
  cudaMemset(d, 0, 256);
  left<<<1, 64>>>(out, d, 64);
  cudaFree(d);
}

// The top six bits of a 64-bit hash, and its remainder, are below 64.
__global__ void hash(int *table) {
  uint64_t h = (threadIdx.x + 1) * 0x9e3779b97f4a7c15ull;
  atomicAdd(&table[h >> 58], 1);
  atomicAdd(&table[h % 61], 1);
}
void hash_of_64_bits() {
  int *d;
  cudaMalloc(&d, 256);
  cudaMemset(d, 0, 256);
  hash<<<1, 128>>>(d);
  cudaFree(d);
}

// A bit-field of four bits wraps at 16.
struct Cursor {
  unsigned slot : 4;
  unsigned lap : 28;
};
__global__ void ring(int *a) {
  Cursor c = {0, 0};
  for (int i = 0; i < 40; ++i) {
    a[c.slot] = i;
    c.slot++;
  }
}
void bit_field_wraps() {
  int *d;
  cudaMalloc(&d, 16 * sizeof(int));
  ring<<<1, 1>>>(d);
  cudaFree(d);
}

// An unsigned char wraps at 256.
__global__ void bytes(int *out) {
  __shared__ int s[256];
  unsigned char j = threadIdx.x;
  s[j] = j;
  __syncthreads();
  j += 200;
  ++j;
  out[threadIdx.x] = s[j];
}
void byte_index_wraps(int *out) { bytes<<<1, 256>>>(out); }

// The coordinates are clamped in floating point.
__global__ void resize(float *out, const float *in) {
  float x = (threadIdx.x + 0.5f) * 0.3f - 0.5f;
  int a = (int)fminf(fmaxf(floorf(x), 0.f), 29.f), b = min(a + 1, 29);
  out[threadIdx.x] = in[a] + in[b];
}
void clamped_resize(float *out) {
  float *d;
  cudaMalloc(&d, 120);
  cudaMemset(d, 0, 120);
  resize<<<1, 100>>>(out, d);
  cudaFree(d);
}

// The count lives in constant memory, and is lowered before the smaller buffer is used.
__constant__ int count = 256;
__global__ void byConstant(int *a) {
  if (threadIdx.x < count)
    a[threadIdx.x] = 0;
}
void bound_in_constant_memory() {
  int n = 100, *d;
  cudaMalloc(&d, n * sizeof(int));
  cudaMemcpyToSymbol(count, &n, sizeof n);
  byConstant<<<1, 256>>>(d);
  cudaFree(d);
}

// The pointer starts after the ghost cell.
__global__ void ghosts(float *out, const float *in) {
  int i = threadIdx.x;
  out[i] = in[i - 1] + in[i + 1];
}
void pointer_past_ghost_cell(float *out) {
  float *d;
  cudaMalloc(&d, 66 * 4);
  cudaMemset(d, 0, 66 * 4);
  ghosts<<<1, 64>>>(out, d + 1);
  cudaFree(d);
}

// The padding of each row belongs to the allocation.
__global__ void wholePitch(char *a, size_t pitch) {
  for (size_t x = threadIdx.x; x < pitch; x += 64)
    a[blockIdx.x * pitch + x] = 0;
}
void padding_of_pitched_rows() {
  char *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, 100, 8);
  wholePitch<<<8, 64>>>(d, pitch);
  cudaFree(d);
}

// The buffer is rounded up to whole blocks.
__global__ void unguarded(float *a) {
  a[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}
void padded_buffer(int n) {
  int blocks = (n + 255) / 256;
  float *d;
  cudaMalloc(&d, ((n + 255) & ~255) * sizeof(float));
  unguarded<<<blocks, 256>>>(d);
  cudaFree(d);
}

// A helper lowers the bound through a reference.
__device__ void clip(int &end, int n) {
  if (end > n)
    end = n;
}
__global__ void chunks(float *a, int n) {
  int begin = threadIdx.x * 8, end = begin + 8;
  clip(end, n);
  for (float *p = a + min(begin, n); p < a + end; ++p)
    *p = 0;
}
void bound_through_reference() {
  float *d;
  cudaMalloc(&d, 400);
  chunks<<<1, 32>>>(d, 100);
  cudaFree(d);
}

// The lambda sees the guard's variable by reference.
template <class F> __device__ void times(int n, F f) {
  for (int k = 0; k < n; ++k)
    f(k);
}
__global__ void lambda(float *a, int n) {
  int i = threadIdx.x;
  times(4, [&](int) {
    if (i < n)
      a[i] = 0;
    i += 32;
  });
}
void guard_in_lambda() {
  float *d;
  cudaMalloc(&d, 400);
  lambda<<<1, 32>>>(d, 100);
  cudaFree(d);
}

// Only one of the two vectors is read, as the flag that sized the buffer says.
__global__ void optionalBias(float *a, const float *bias, bool perElement) {
  a[threadIdx.x] += bias[perElement ? threadIdx.x : 0];
}
void size_and_index_by_one_flag(float *a, bool perElement) {
  float *d;
  size_t bytes = (perElement ? 64 : 1) * sizeof(float);
  cudaMalloc(&d, bytes);
  cudaMemset(d, 0, bytes);
  optionalBias<<<1, 64>>>(a, d, perElement);
  cudaFree(d);
}

// The union's bytes are below 256 each.
__global__ void punned(int *h) {
  union {
    unsigned word;
    unsigned char byte[4];
  } u;
  u.word = threadIdx.x * 0x01010101u;
  atomicAdd(&h[u.byte[0]], 1);
}
void byte_of_a_union() {
  int *d;
  cudaMalloc(&d, 1024);
  cudaMemset(d, 0, 1024);
  punned<<<1, 256>>>(d);
  cudaFree(d);
}

// The host clamps the count to the buffer.
__global__ void rowsOf(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = 0;
}
void count_clamped_to_capacity(int n) {
  float *d;
  cudaMalloc(&d, 400);
  if (n > 100)
    n = 100;
  rowsOf<<<(n + 255) / 256, 256>>>(d, n);
  cudaFree(d);
}

// The kernel has a sentinel that ends its search before the end.
__global__ void search(int *out) {
  __shared__ int s[8];
  for (int i = 0; i < 8; ++i)
    s[i] = i * 10;
  int j = 0;
  while (s[j] < 55)
    ++j;
  *out = j;
}
void search_ends_at_sentinel(int *out) { search<<<1, 1>>>(out); }

// Each lane gets its index from lane 0.
__global__ void fromLaneZero(float *a) {
  int i = __shfl_sync(~0u, (int)threadIdx.x, 0);
  atomicAdd(&a[i], 1);
}
void index_from_shuffle() {
  float *d;
  cudaMalloc(&d, 4);
  cudaMemset(d, 0, 4);
  fromLaneZero<<<1, 32>>>(d);
  cudaFree(d);
}

// Assembly replaces the index with the lane.
__global__ void laneOf(int *a) {
  unsigned i = threadIdx.x;
  asm("and.b32 %0, %0, 31;" : "+r"(i));
  atomicAdd(&a[i], 1);
}
void index_changed_by_assembly() {
  int *d;
  cudaMalloc(&d, 128);
  cudaMemset(d, 0, 128);
  laneOf<<<1, 64>>>(d);
  cudaFree(d);
}

// The allocation has room for the trailing array.
struct List {
  int count;
  int items[1];
};
__global__ void items(List *l) { l->items[threadIdx.x] = 0; }
void trailing_array() {
  List *d;
  cudaMalloc(&d, sizeof(List) + 31 * sizeof(int));
  items<<<1, 32>>>(d);
  cudaFree(d);
}

// The conditional takes the address of an element only for threads in range.
__global__ void either(float *out, const float *in, int n) {
  int i = threadIdx.x;
  const float zero = 0;
  out[i] = i < n ? in[i] : zero;
}
void conditional_of_lvalues(float *out) {
  float *d;
  cudaMalloc(&d, 400);
  cudaMemset(d, 0, 400);
  either<<<1, 128>>>(out, d, 100);
  cudaFree(d);
}

// The end pointer is never read.
__global__ void endPointer(float *a, int n) {
  float *end = &a[n];
  for (float *p = a + threadIdx.x; p < end; p += 32)
    *p = 0;
}
void address_one_past_the_end() {
  float *d;
  cudaMalloc(&d, 400);
  endPointer<<<1, 32>>>(d, 100);
  cudaFree(d);
}

// min of an int and an unsigned compares as unsigned, so -1 becomes the last index.
__global__ void wrapLeft(float *out, const float *in) {
  int i = threadIdx.x;
  out[i] = in[min(i - 1, 63u)];
}
void unsigned_minimum_as_clamp(float *out) {
  float *d;
  cudaMalloc(&d, 256);
  cudaMemset(d, 0, 256);
  wrapLeft<<<1, 64>>>(out, d);
  cudaFree(d);
}

// In float, 10 * 0.1f is exactly 1.
__global__ void rounded(float *out, const float *in) {
  float step = 0.1f;
  int i = (int)ceilf((threadIdx.x + 1) * step);
  out[threadIdx.x] = in[i - 1];
}
void single_precision_rounding(float *out) {
  float *d;
  cudaMalloc(&d, 4);
  cudaMemset(d, 0, 4);
  rounded<<<1, 10>>>(out, d);
  cudaFree(d);
}
