// cuBLAS, in host pointer mode, is given a scalar on the device.
//
// fails: signal SIGSEGV
// libraries: cublas
#include "validation.h"
#include <cublas_v2.h>

int main() {
  float values[4] = {1, 2, 3, 4}, three = 3, *vector, *factor;
  CHECK(cudaMalloc(&vector, sizeof values));
  CHECK(cudaMalloc(&factor, sizeof(float)));
  CHECK(cudaMemcpy(vector, values, sizeof values, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(factor, &three, sizeof three, cudaMemcpyHostToDevice));
  cublasHandle_t handle;
  if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
    stopWithError("cublasCreate");
  if (cublasSscal(handle, 4, factor, vector, 1) != CUBLAS_STATUS_SUCCESS)
    stopWithError("cublasSscal");
  CHECK(cudaMemcpy(values, vector, sizeof values, cudaMemcpyDeviceToHost));
  cublasDestroy(handle);
  CHECK(cudaFree(factor));
  CHECK(cudaFree(vector));
  return verdict(values[3] == 12);
}
