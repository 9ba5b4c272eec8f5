#include <cuda_runtime.h>

static inline void clearFirst(void) {
  int *shared;
  cudaMalloc((void **)&shared, COUNT * sizeof(int));
  shared[0] = 0;
  cudaFree(shared);
}
