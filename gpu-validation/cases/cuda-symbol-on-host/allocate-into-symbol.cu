// The host allocates into a `__device__` pointer, so the kernel finds it null.
//
// fails: cuda-error cudaErrorIllegalAddress
#include "validation.h"

__device__ int *scratch;

__global__ void square(int *out) {
  scratch[threadIdx.x] = threadIdx.x * threadIdx.x;
  out[threadIdx.x] = scratch[threadIdx.x];
}

int main() {
  int *out, squares[8];
  CHECK(cudaMalloc(&scratch, sizeof(squares)));
  CHECK(cudaMalloc(&out, sizeof(squares)));
  square<<<1, 8>>>(out);
  CHECK(cudaMemcpy(squares, out, sizeof(squares), cudaMemcpyDeviceToHost));
  int *allocated;
  CHECK(cudaMemcpyFromSymbol(&allocated, scratch, sizeof allocated));
  CHECK(cudaFree(allocated));
  CHECK(cudaFree(out));
  return verdict(squares[7] == 49);
}
