// An early `return` skips the free.
//
// sanitizer: memcheck: Leaked 4 bytes
#include "validation.h"

static int repeatByte(int byte) {
  int *word, seen = 0;
  CHECK(cudaMalloc(&word, sizeof(int)));
  if (byte == 0) {
    return 0;
  }
  CHECK(cudaMemset(word, byte, sizeof(int)));
  CHECK(cudaMemcpy(&seen, word, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(word));
  return seen;
}

int main() { return verdict(repeatByte(0) == 0 && repeatByte(0xff) == -1); }
