#include "validation.h"
#include <cusolverDn.h>

int main() {
  double matrix[4] = {4, 2, 2, 10}, *a, *work;
  int length, *info;
  CHECK(cudaMalloc(&info, sizeof(int)));
  CHECK(cudaMalloc(&a, sizeof matrix));
  CHECK(cudaMemcpy(a, matrix, sizeof matrix, cudaMemcpyHostToDevice));
  cusolverDnHandle_t handle;
  if (cusolverDnCreate(&handle) != CUSOLVER_STATUS_SUCCESS)
    stopWithError("cusolverDnCreate");
  cusolverDnDpotrf_bufferSize(handle, CUBLAS_FILL_MODE_LOWER, 2, a, 2, &length);
  CHECK(cudaMalloc(&work, length * sizeof(double)));
  CHECK(cudaMemset(work, 0, length * sizeof(double)));
  cusolverDnDpotrf(handle, CUBLAS_FILL_MODE_LOWER, 2, a, 2, work, length, info);
  CHECK(cudaMemcpy(matrix, a, sizeof matrix, cudaMemcpyDeviceToHost));
  cusolverDnDestroy(handle);
  CHECK(cudaFree(info));
  CHECK(cudaFree(a));
  CHECK(cudaFree(work));
  return verdict(fabs(matrix[0] - 2) < 1e-9);
}
