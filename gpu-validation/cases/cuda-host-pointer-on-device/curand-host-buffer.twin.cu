#include "validation.h"
#include <curand.h>

int main() {
  float numbers[8] = {};
  curandGenerator_t generator;
  if (curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_MRG32K3A) != CURAND_STATUS_SUCCESS)
    stopWithError("curandCreateGenerator");
  curandGenerateUniform(generator, numbers, 8);
  CHECK(cudaDeviceSynchronize());
  curandDestroyGenerator(generator);
  return verdict(numbers[7] > 0);
}
