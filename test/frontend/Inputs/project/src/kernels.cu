#include <buffer.h>
#include <vendor.h>

#if !defined(FROM_HOST) || FIRST != 1 || SECOND != 2 ||                        \
    !defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || !defined(__CUDACC_RDC__)
#error "a flag was lost"
#endif
static_assert(sizeof(VENDOR_TITLE) == 4, "the quotes were lost");

float first() {
  float *values;
  cudaMalloc(&values, COUNT * sizeof(float));
  float result = values[0];
  cudaFree(values);
  return result;
}
