// An early return from main, while a descriptor holds the buffer, hides nothing.
// RUN: %check %s

#include <cusparse.h>

bool is_ready();

int main() {
  float *x, *y;
  cudaMalloc(&x, 64 * sizeof(float));
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is never freed, so its device memory leaks; call cudaFree after the last use [cuda-memory-leak]
  cudaMalloc(&y, 64 * sizeof(float));
  cusparseDnVecDescr_t vector;
  cusparseCreateDnVec(&vector, 64, x, CUDA_R_32F);
  if (!is_ready())
    return 1;
  cusparseDestroyDnVec(vector);
  cudaFree(y);
  return 0;
}
