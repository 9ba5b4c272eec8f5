// cuSPARSE is given row indices that are on the host.
//
// fails: cuda-error cudaErrorIllegalAddress
// requires: pageableMemoryAccess=0
// libraries: cusparse
#include "validation.h"
#include <cusparse.h>

int main() {
  int rows[5] = {0, 0, 1, 2, 2}, seen[4], *indices, *offsets;
  CHECK(cudaMalloc(&indices, sizeof rows));
  CHECK(cudaMalloc(&offsets, sizeof seen));
  CHECK(cudaMemcpy(indices, rows, sizeof rows, cudaMemcpyHostToDevice));
  cusparseHandle_t handle;
  if (cusparseCreate(&handle) != CUSPARSE_STATUS_SUCCESS)
    stopWithError("cusparseCreate");
  cusparseXcoo2csr(handle, rows, 5, 3, offsets, CUSPARSE_INDEX_BASE_ZERO);
  CHECK(cudaMemcpy(seen, offsets, sizeof seen, cudaMemcpyDeviceToHost));
  cusparseDestroy(handle);
  CHECK(cudaFree(indices));
  CHECK(cudaFree(offsets));
  return verdict(seen[1] == 2 && seen[3] == 5);
}
