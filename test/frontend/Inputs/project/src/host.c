#include <buffer.h>

void reset(void) {
  double *new;
  cudaMalloc((void **)&new, sizeof(double));
  *new = 0;
  cudaFree(new);
}
