// A kernel is given `malloc` memory through a launch helper.
//
// fails: cuda-error cudaErrorIllegalAddress
// requires: pageableMemoryAccess=0
#include "validation.h"

__global__ void triple(float *values) { values[threadIdx.x] *= 3; }

static void launch(float *values, int count) { triple<<<1, count>>>(values); }

int main() {
  const int count = 20;
  float *values = (float *)malloc(count * sizeof(float));
  for (int i = 0; i < count; ++i)
    values[i] = i;
  launch(values, count);
  CHECK(cudaDeviceSynchronize());
  bool right = values[7] == 21;
  free(values);
  return verdict(right);
}
