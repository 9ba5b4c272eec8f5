// One buffer is missing from the frees before the closing `exit`.
//
// sanitizer: memcheck: Leaked 256 bytes
#include "validation.h"

int main() {
  float *in, *out;
  CHECK(cudaMalloc(&in, 64 * sizeof(float)));
  CHECK(cudaMalloc(&out, 64 * sizeof(float)));
  CHECK(cudaFree(in));
  exit(verdict(true));
}
