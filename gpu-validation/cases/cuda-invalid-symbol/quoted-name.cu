// `cudaGetSymbolSize` is given the symbol's name as a string.
//
// fails: cuda-error cudaErrorInvalidSymbol
#include "validation.h"

__constant__ float weights[12];

int main() {
  size_t size = 0;
  CHECK(cudaGetSymbolSize(&size, "weights"));
  return verdict(size == 12 * sizeof(float));
}
