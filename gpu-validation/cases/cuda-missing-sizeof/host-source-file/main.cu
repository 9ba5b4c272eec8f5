// The short copy is in a `.cpp` file of a program with two sources.
//
// fails: wrong-data
#include "samples.h"
#include "validation.h"

__global__ void measure(float *samples) {
  samples[threadIdx.x] = 2 * threadIdx.x;
}

int main() {
  const int count = 64;
  float *samples;
  CHECK(cudaMalloc(&samples, count * sizeof(float)));
  measure<<<1, count>>>(samples);
  float total = sumOnHost(samples, count);
  CHECK(cudaFree(samples));
  return verdict(total == count * (count - 1));
}
