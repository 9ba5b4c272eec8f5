// global-that-host-uses.cu, corrected as the warning advises.
#include "validation.h"

int threshold = 5;
__device__ int deviceThreshold;

int main() {
  int wanted = threshold + 1, stored = 0;
  CHECK(cudaMemcpyToSymbol(deviceThreshold, &wanted, sizeof wanted));
  CHECK(cudaMemcpyFromSymbol(&stored, deviceThreshold, sizeof stored));
  return verdict(stored == threshold + 1);
}
