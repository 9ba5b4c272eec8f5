// A path that is taken because CUDA failed is no leak, in a loop either.
// RUN: %check %s

#include <cusparse.h>

#define TRY(call) { cusparseStatus_t status = (call); if (status != CUSPARSE_STATUS_SUCCESS) return 1; }

int iterate(cusparseHandle_t handle, cudaStream_t stream, int rounds) {
  void *buffer;
  cudaMalloc(&buffer, 64);
  for (int round = 0; round < rounds; ++round)
    TRY(cusparseSetStream(handle, stream))
  cudaFree(buffer);
  return 0;
}
