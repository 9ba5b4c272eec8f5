// border-never-written.cu, corrected as the warning advises.
#include "validation.h"

__global__ void smooth(const int *in, int *out, int n) {
  int i = threadIdx.x;
  if (i > 0 && i < n - 1)
    out[i] = (in[i - 1] + in[i] + in[i + 1]) / 3;
}

int main() {
  int values[8] = {30, 30, 30, 30, 30, 30, 30, 30}, *a, *b;
  CHECK(cudaMalloc(&a, sizeof values));
  CHECK(cudaMalloc(&b, sizeof values));
  CHECK(cudaMemcpy(a, values, sizeof values, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(b, values, sizeof values, cudaMemcpyHostToDevice));
  smooth<<<1, 8>>>(a, b, 8);
  smooth<<<1, 8>>>(b, a, 8);
  CHECK(cudaMemcpy(values, a, sizeof values, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(a));
  CHECK(cudaFree(b));
  return verdict(values[1] == 30);
}
