// A host loop fills a device buffer from an allocation helper.
//
// fails: signal SIGSEGV
#include "validation.h"

static float *deviceFloats(int count) {
  float *buffer;
  CHECK(cudaMalloc((void **)&buffer, count * sizeof(float)));
  return buffer;
}

__global__ void twice(float *values) { values[threadIdx.x] *= 2; }

int main() {
  const int count = 64;
  float *values = deviceFloats(count);
  for (int i = 0; i < count; ++i)
    values[i] = i;
  twice<<<1, count>>>(values);
  float result[count];
  CHECK(cudaMemcpy(result, values, sizeof result, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verdict(result[1] == 2 && result[63] == 126);
}
