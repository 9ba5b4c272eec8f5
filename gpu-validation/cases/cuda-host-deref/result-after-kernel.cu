// The host reads a kernel's result in place; the kernel is slow, so the fix
// must also wait for it.
//
// fails: signal SIGSEGV
#include "validation.h"

__global__ void slowAnswer(int *answer) {
  stall(200000000);
  *answer = 42;
}

int main() {
  int *answer;
  CHECK(cudaMalloc(&answer, sizeof(int)));
  slowAnswer<<<1, 1>>>(answer);
  bool right = *answer == 42;
  CHECK(cudaFree(answer));
  return verdict(right);
}
