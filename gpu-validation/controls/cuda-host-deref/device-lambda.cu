// A device lambda, written inside a host function, subscripts a device buffer.
//
// flags: --extended-lambda
#include "validation.h"

template <class Body> __global__ void forEach(Body body) { body(threadIdx.x); }

int main() {
  int *squares, last = 0;
  CHECK(cudaMalloc(&squares, 16 * sizeof(int)));
  forEach<<<1, 16>>>([=] __device__(int i) { squares[i] = i * i; });
  CHECK(cudaMemcpy(&last, squares + 15, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(squares));
  return verdict(last == 225);
}
