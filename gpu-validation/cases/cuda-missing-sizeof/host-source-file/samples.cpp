#include "samples.h"
#include "validation.h"

float sumOnHost(const float *deviceSamples, int count) {
  float *copy = (float *)calloc(count, sizeof(float)), total = 0;
  CHECK(cudaMemcpy(copy, deviceSamples, count, cudaMemcpyDeviceToHost));
  for (int i = 0; i < count; ++i)
    total += copy[i];
  free(copy);
  return total;
}
