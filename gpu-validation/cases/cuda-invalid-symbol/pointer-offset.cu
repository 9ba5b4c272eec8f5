// A loop adds an offset to the symbol; it belongs in the offset argument, in
// bytes.
//
// fails: cuda-error cudaErrorInvalidSymbol
#include "validation.h"

constexpr int Banks = 3, PerBank = 4;
__constant__ int lookup[Banks * PerBank];

int main() {
  for (int b = 0; b < Banks; ++b) {
    int bank[PerBank];
    for (int i = 0; i < PerBank; ++i)
      bank[i] = b * PerBank + i;
    CHECK(cudaMemcpyToSymbol(lookup + b * PerBank, bank, sizeof bank));
  }
  int all[Banks * PerBank];
  CHECK(cudaMemcpyFromSymbol(all, lookup, sizeof all));
  bool right = true;
  for (int i = 0; i < Banks * PerBank; ++i)
    right = right && all[i] == i;
  return verdict(right);
}
