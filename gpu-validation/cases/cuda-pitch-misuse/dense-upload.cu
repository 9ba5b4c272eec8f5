// Pitched memory is filled by a flat `cudaMemcpy`.
//
// fails: wrong-data
#include "validation.h"

int main() {
  const int cols = 10, rows = 6;
  float sent[rows * cols], seen[rows * cols], *plane;
  for (int i = 0; i < rows * cols; ++i)
    sent[i] = i + 1;
  size_t pitch;
  CHECK(cudaMallocPitch(&plane, &pitch, cols * sizeof(float), rows));
  CHECK(cudaMemset2D(plane, pitch, 0, cols * sizeof(float), rows));
  CHECK(cudaMemcpy(plane, sent, rows * cols * sizeof(float),
                   cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy2D(seen, cols * sizeof(float), plane, pitch,
                     cols * sizeof(float), rows, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(plane));
  return verdict(seen[rows * cols - 1] == rows * cols);
}
