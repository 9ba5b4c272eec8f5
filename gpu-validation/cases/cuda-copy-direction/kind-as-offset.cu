// The kind sits in a symbol copy's offset position, so the data lands one byte
// off.
//
// fails: wrong-data
#include "validation.h"

__constant__ int limits[8];

int main() {
  int sent[2] = {11, 22}, seen[2] = {};
  CHECK(cudaMemcpyToSymbol(limits, sent, sizeof sent, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpyFromSymbol(seen, limits, sizeof seen));
  return verdict(seen[0] == 11 && seen[1] == 22);
}
