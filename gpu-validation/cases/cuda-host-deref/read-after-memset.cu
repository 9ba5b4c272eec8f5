// The host inspects a buffer just after `cudaMemset`, which the fix must wait
// for.
//
// fails: signal SIGSEGV
#include "validation.h"

#define WORDS (16 << 20)

int main() {
  unsigned *mask;
  CHECK(cudaMalloc((void **)&mask, WORDS * sizeof(unsigned)));
  CHECK(cudaMemset(mask, 0xff, WORDS * sizeof(unsigned)));
  bool right = mask[WORDS - 1] == 0xffffffffu;
  CHECK(cudaFree(mask));
  return verdict(right);
}
