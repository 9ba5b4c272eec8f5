// `(void **)out` needs no `&`, and a kernel tests its optional null argument.
#include "validation.h"

static void allocate(int **out) {
  CHECK(cudaMalloc((void **)out, sizeof(int)));
}

__global__ void compute(int *out, const int *bias) {
  *out = 5 + (bias ? *bias : 0);
}

int main() {
  int *out = nullptr, *bias = nullptr, seen = 0;
  allocate(&out);
  compute<<<1, 1>>>(out, bias);
  CHECK(cudaMemcpy(&seen, out, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));
  return verdict(seen == 5);
}
