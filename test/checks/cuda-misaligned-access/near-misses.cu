// Correct code that differs from a fault in one detail.
// RUN: %check %s

#include <cstdint>

namespace array_in_packed_struct_case {
// The compiler reads the elements of an array in a packed struct byte by byte.
#pragma pack(push, 1)
struct Triangle {
  float normal[3];
  float corner[9];
  uint16_t attribute;
};
#pragma pack(pop)
__global__ void normals(float *out, const Triangle *t) {
  out[threadIdx.x] = t[threadIdx.x].normal[2];
}
void array_in_packed_struct(float *out) {
  Triangle *d;
  cudaMalloc(&d, 32 * sizeof(Triangle));
  cudaMemset(d, 0, 32 * sizeof(Triangle));
  normals<<<1, 32>>>(out, d);
  cudaFree(d);
}
}

namespace host_tests_alignment_case {
// The host picks the vector kernel only for an aligned pointer.
__global__ void vectors(float4 *a) { a[threadIdx.x] = make_float4(0, 0, 0, 0); }
__global__ void scalars(float *a) { a[threadIdx.x] = 0; }
static void clear(float *a) {
  if (reinterpret_cast<uintptr_t>(a) % sizeof(float4) == 0)
    vectors<<<1, 32>>>((float4 *)a);
  else
    scalars<<<1, 128>>>(a);
}
void host_tests_alignment() {
  float *d;
  cudaMalloc(&d, 1024);
  clear(d + 1);
  cudaFree(d);
}
}

namespace host_tests_two_addresses_case {
// The host picks the vector kernel only where a helper finds all addresses aligned.
__global__ void copy4(int4 *to, const int4 *from) {
  to[threadIdx.x] = from[threadIdx.x];
}
static bool aligned(const void *a, const void *b) {
  return (((size_t)a | (size_t)b) & 15) == 0;
}
void host_tests_two_addresses() {
  int *d;
  cudaMalloc(&d, 2048);
  cudaMemset(d, 0, 2048);
  int *to = d + 257;
  if (aligned(to, d))
    copy4<<<1, 32>>>((int4 *)to, (int4 *)d);
  else
    cudaMemcpy(to, d, 512, cudaMemcpyDeviceToDevice);
  cudaFree(d);
}
}
