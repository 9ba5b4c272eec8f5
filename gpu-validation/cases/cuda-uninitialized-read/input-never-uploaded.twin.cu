// input-never-uploaded.cu, corrected as the warning advises.
#include "validation.h"

__global__ void twice(const int *in, int *out) {
  out[threadIdx.x] = 2 * in[threadIdx.x];
}

int main() {
  int values[4] = {11, 12, 13, 14}, *in, *out;
  CHECK(cudaMalloc(&in, sizeof values));
  CHECK(cudaMalloc(&out, sizeof values));
  CHECK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
  twice<<<1, 4>>>(in, out);
  CHECK(cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(in));
  CHECK(cudaFree(out));
  return verdict(values[3] == 28);
}
