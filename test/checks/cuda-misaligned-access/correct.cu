// Correct code that looks suspicious.
// RUN: %check %s

#include <cstdint>
#include <cstring>

// A member of a packed struct may lie anywhere.
struct __attribute__((packed)) Record {
  char tag;
  int value;
};
__global__ void records(Record *r) {
  r[threadIdx.x].value = 1;
  Record copy = r[threadIdx.x];
  copy.tag = 1;
  r[threadIdx.x] = copy;
}
void member_of_packed_struct() {
  Record *d;
  cudaMalloc(&d, 32 * sizeof(Record));
  cudaMemset(d, 0, 32 * sizeof(Record));
  records<<<1, 32>>>(d);
  cudaFree(d);
}

// memcpy takes any address.
__global__ void viaMemcpy(char *a) {
  int v = 1;
  memcpy(a + 1 + 4 * threadIdx.x, &v, 4);
}
void unaligned_memcpy() {
  char *d;
  cudaMalloc(&d, 256);
  viaMemcpy<<<1, 32>>>(d);
  cudaFree(d);
}

// The kernel tests the address before it uses vectors.
__global__ void tested(float *a) {
  if ((uintptr_t)a % 16 == 0)
    ((float4 *)a)[threadIdx.x] = make_float4(0, 0, 0, 0);
  else
    for (int j = 0; j < 4; ++j)
      a[threadIdx.x * 4 + j] = 0;
}
void kernel_tests_alignment() {
  float *d;
  cudaMalloc(&d, 1024);
  tested<<<1, 32>>>(d + 1);
  cudaFree(d);
}

// The pointer is rounded up through an integer.
__global__ void roundUp(double *out) {
  extern __shared__ char raw[];
  double *p = (double *)(((uintptr_t)(raw + 5) + 7) & ~uintptr_t(7));
  p[threadIdx.x] = 1;
  out[threadIdx.x] = p[threadIdx.x];
}
void rounded_shared_pointer(double *out) { roundUp<<<1, 32, 8 + 256>>>(out); }

// A loop peels bytes until the pointer is aligned.
__global__ void peel(char *p) {
  while ((uintptr_t)p & 3)
    *p++ = 0;
  *(int *)p = 0;
}
void peeled_head() {
  char *d;
  cudaMalloc(&d, 64);
  peel<<<1, 1>>>(d + 1);
  cudaFree(d);
}

// float3 needs only four bytes.
__global__ void triples(float *a) {
  ((float3 *)(a + 1))[threadIdx.x] = make_float3(0, 0, 0);
}
void float3_at_any_float() {
  float *d;
  cudaMalloc(&d, 1024);
  triples<<<1, 32>>>(d);
  cudaFree(d);
}

// A plain struct of four floats needs only four bytes.
struct Quad {
  float v[4];
};
__global__ void quads(float *a) { ((Quad *)(a + 1))[threadIdx.x] = Quad{}; }
void plain_struct_at_any_float() {
  float *d;
  cudaMalloc(&d, 1024);
  quads<<<1, 32>>>(d);
  cudaFree(d);
}

// Two offsets add up to an aligned one.
__global__ void later(float *a) {
  ((float4 *)(a + 3))[threadIdx.x] = make_float4(0, 0, 0, 0);
}
void offsets_cancel() {
  float *d;
  cudaMalloc(&d, 1024);
  later<<<1, 32>>>(d + 1);
  cudaFree(d);
}

// The host rounds the offset up from the address.
__global__ void doubles(double *a) { a[threadIdx.x] = 0; }
void arena_aligns_by_address() {
  char *d;
  cudaMalloc(&d, 1024);
  char *p = d + 5;
  p += (8 - (uintptr_t)p % 8) % 8;
  doubles<<<1, 32>>>((double *)p);
  cudaFree(d);
}

// Only rows that start at a multiple of four use vectors.
__global__ void someRows(float *a) {
  int first = threadIdx.x * 5;
  if (first % 4 == 0)
    *(float4 *)(a + first) = make_float4(0, 0, 0, 0);
  else
    a[first] = 0;
}
void index_tested_for_alignment() {
  float *d;
  cudaMalloc(&d, 1024);
  someRows<<<1, 32>>>(d);
  cudaFree(d);
}

// The vector follows a member that pads it.
struct Tile {
  float head;
  alignas(16) float v[128];
};
__global__ void member(float4 *out) {
  __shared__ Tile t;
  ((float4 *)t.v)[threadIdx.x] = make_float4(0, 0, 0, 0);
  out[threadIdx.x] = ((float4 *)t.v)[threadIdx.x];
}
void aligned_member(float4 *out) { member<<<1, 32>>>(out); }
