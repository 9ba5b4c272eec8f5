// interior-pointer.cu, corrected as the warning advises.
#include "validation.h"

int main() {
  int *pool, seen = 1;
  CHECK(cudaMalloc(&pool, 64 * sizeof(int)));
  int *cursor = pool + 16;
  CHECK(cudaMemset(cursor, 0, 16 * sizeof(int)));
  CHECK(cudaMemcpy(&seen, cursor, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(pool));
  return verdict(seen == 0);
}
