// A generator for the device is given an array on the stack.
//
// fails: cuda-error cudaErrorIllegalAddress
// requires: pageableMemoryAccess=0
// libraries: curand
#include "validation.h"
#include <curand.h>

int main() {
  float numbers[8] = {};
  curandGenerator_t generator;
  if (curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MRG32K3A) != CURAND_STATUS_SUCCESS)
    stopWithError("curandCreateGenerator");
  curandGenerateUniform(generator, numbers, 8);
  CHECK(cudaDeviceSynchronize());
  curandDestroyGenerator(generator);
  return verdict(numbers[7] > 0);
}
