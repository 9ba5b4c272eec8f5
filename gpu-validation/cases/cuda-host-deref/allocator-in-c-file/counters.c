#include "counters.h"
#include "validation.h"

int *makeCounters(int count) {
  int *counters;
  CHECK(cudaMalloc((void **)&counters, count * sizeof(int)));
  CHECK(cudaMemset(counters, 0, count * sizeof(int)));
  return counters;
}
