#if !defined(BEFORE) || !defined(AFTER)
#error The extra arguments are missing.
#endif

#include "excluded.h"
#include "shown.h"
#include "unmatched.h"

__global__ void clear(int *values) { values[threadIdx.x] = 0; }

void pageable() {
  int host[8];
  clear<<<1, 8>>>(host);
  cudaDeviceSynchronize();
}

void disabled(int *device) { cudaMemset(device, 1, 8 * sizeof(int)); }
