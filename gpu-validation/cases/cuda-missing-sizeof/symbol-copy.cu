// `cudaMemcpyToSymbol` is given the array's length.
//
// fails: wrong-data
#include "validation.h"

#define TAPS 9

__constant__ float kernelTaps[TAPS];

int main() {
  float taps[TAPS], stored[TAPS];
  for (int i = 0; i < TAPS; ++i)
    taps[i] = i + 1;
  CHECK(cudaMemcpyToSymbol(kernelTaps, taps, TAPS));
  CHECK(cudaMemcpyFromSymbol(stored, kernelTaps, sizeof stored));
  return verdict(stored[TAPS - 1] == TAPS);
}
