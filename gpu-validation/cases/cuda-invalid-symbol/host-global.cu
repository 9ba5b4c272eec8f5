// The global lacks `__device__`.
//
// fails: cuda-error cudaErrorInvalidSymbol
#include "validation.h"

float taps[4];

int main() {
  const float wanted[4] = {0.1f, 0.4f, 0.4f, 0.1f};
  float stored[4] = {};
  CHECK(cudaMemcpyToSymbol(taps, wanted, sizeof wanted));
  CHECK(cudaMemcpyFromSymbol(stored, taps, sizeof stored));
  return verdict(stored[1] == 0.4f);
}
