// `cudaMemset` is given a sum of counts, which needs parentheses.
//
// fails: wrong-data
#include "validation.h"

int main() {
  const int bins = 30, overflowBins = 2;
  int counts[bins + overflowBins], *histogram;
  CHECK(cudaMalloc(&histogram, (bins + overflowBins) * sizeof(int)));
  CHECK(cudaMemset(histogram, 0xff, sizeof counts));
  CHECK(cudaMemset(histogram, 0, bins + overflowBins));
  CHECK(cudaMemcpy(counts, histogram, sizeof counts, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(histogram));
  return verdict(counts[bins + overflowBins - 1] == 0);
}
