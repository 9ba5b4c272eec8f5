// One buffer is missing from the list of frees.
//
// sanitizer: memcheck: Leaked 256 bytes
#include "validation.h"

int main() {
  int *front, *back, last = 0;
  CHECK(cudaMalloc(&front, 64 * sizeof(int)));
  CHECK(cudaMalloc(&back, 64 * sizeof(int)));
  CHECK(cudaMemset(back, 0xff, 64 * sizeof(int)));
  CHECK(cudaMemcpy(front, back, 64 * sizeof(int), cudaMemcpyDeviceToDevice));
  CHECK(cudaMemcpy(&last, front + 63, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(front));
  return verdict(last == -1);
}
