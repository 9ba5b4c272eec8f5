// A kernel computes a row's offset in `int`, in a table of more than 2 GiB.
//
// fails: cuda-error cudaErrorIllegalAddress
// sanitizer: Invalid __global__ write
#include "validation.h"

__global__ void markRows(char *table, int rows, int cols) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows)
    return;
  size_t offset = row * cols;
  table[offset] = 1;
}

int main() {
  const int rows = 66000, cols = 32768;
  const size_t bytes = size_t(rows) * cols;
  char *table, last = 0;
  CHECK(cudaMalloc(&table, bytes));
  markRows<<<(rows + 255) / 256, 256>>>(table, rows, cols);
  CHECK(cudaMemcpy(&last, table + bytes - cols, 1, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(table));
  return verdict(last == 1);
}
