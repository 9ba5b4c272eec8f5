// The host reads managed memory while the kernel is still running.
//
// fails: wrong-data
// requires: concurrentManagedAccess=1
#include "validation.h"

__global__ void slowAnswer(int *answer) {
  stall(500000000);
  *answer = 42;
}

int main() {
  int *answer;
  CHECK(cudaMallocManaged(&answer, sizeof(int)));
  *answer = 0;
  slowAnswer<<<1, 1>>>(answer);
  bool right = *answer == 42;
  CHECK(cudaFree(answer));
  return verdict(right);
}
