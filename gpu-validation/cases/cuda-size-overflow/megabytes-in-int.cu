// A size of 2 GiB is computed in `int`, and widened afterwards.
//
// fails: cuda-error cudaErrorMemoryAllocation
#include "validation.h"

static char *reserve(int megabytes) {
  const size_t bytes = megabytes * 1024 * 1024;
  char *pool;
  CHECK(cudaMalloc(&pool, bytes));
  return pool;
}

int main() {
  char *pool = reserve(2048), first = 0;
  CHECK(cudaMemset(pool, 7, 1));
  CHECK(cudaMemcpy(&first, pool, 1, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(pool));
  return verdict(first == 7);
}
