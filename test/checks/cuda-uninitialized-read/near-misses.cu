// Correct code that differs from a fault in one detail.
// RUN: %check %s

namespace shared_written_by_assembly_case {
// Assembly stores to shared memory through its 32-bit address.
__global__ void viaPtx(int *out) {
  __shared__ int s[32];
  unsigned at = __cvta_generic_to_shared(s) + 4 * threadIdx.x;
  asm volatile("st.shared.u32 [%0], %1;" ::"r"(at), "r"(1) : "memory");
  __syncthreads();
  out[threadIdx.x] = s[31 - threadIdx.x];
}
void shared_written_by_assembly(int *out) { viaPtx<<<1, 32>>>(out); }
}
