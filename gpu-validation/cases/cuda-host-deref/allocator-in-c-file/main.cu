// The host reads an array that a C file of the same program has allocated.
//
// fails: signal SIGSEGV
#include "counters.h"
#include "validation.h"

__global__ void countUp(int *counters) { counters[threadIdx.x] += threadIdx.x; }

int main() {
  const int count = 32;
  int *counters = makeCounters(count);
  countUp<<<1, count>>>(counters);
  const int last = counters[count - 1];
  CHECK(cudaFree(counters));
  return verdict(last == count - 1);
}
