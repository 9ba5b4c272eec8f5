// More that nvcc accepts, none of which may fail the run.
// RUN: %lint %s

// A program's own functions win over those that the prelude declares.
inline float lerp(float a, float b, float t) { return a + t * (b - a); }
template <class T> T max(T a, T b, T c) { return max(a, max(b, c)); }
inline short min(short a, short b) { return a < b ? a : b; }
double hostMath(short s) { return min(s, s) + max(1, 2, 3) + rsqrtf(2) + sinpi(1.0); }

// The driver API is not declared unless it is included.
enum CUdevice_attribute { CUDA_SUCCESS };

__device__ float deviceOnly(float x) { return x; }
__host__ __device__ float bothSides(float x) { return deviceOnly(x); }

__global__ void __launch_bounds__(256) __cluster_dims__(2, 1, 1)
    qualifiers(const __grid_constant__ int n, unsigned *out) {
  __device__ __shared__ int both;
  extern __shared__ __align__(16) unsigned char dynamic[];
  unsigned short half;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half) : "f"(1.f));
  asm("mov.u32 %0, %%laneid;" : "=r"(*out));
#pragma unroll 0
  for (int i = 0; i < n; ++i)
    both += dynamic[i] + half;
  assert(both);
}
