// The global lacks `__device__`, but host code reads it too, so no edit is
// safe.
//
// fails: cuda-error cudaErrorInvalidSymbol
#include "validation.h"

int threshold = 5;

int main() {
  int wanted = threshold + 1, stored = 0;
  CHECK(cudaMemcpyToSymbol(threshold, &wanted, sizeof wanted));
  CHECK(cudaMemcpyFromSymbol(&stored, threshold, sizeof stored));
  return verdict(stored == threshold + 1);
}
