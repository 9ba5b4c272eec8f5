// Both directions of a `cudaMemcpy2D` round trip take the column count as the
// width.
//
// fails: wrong-data
#include "validation.h"
#include <string.h>

int main() {
  const int cols = 5, rows = 4;
  float sent[rows][cols], received[rows][cols] = {};
  for (int r = 0; r < rows; ++r)
    for (int c = 0; c < cols; ++c)
      sent[r][c] = 10 * r + c + 1;
  size_t hostPitch = cols * sizeof(float), pitch;
  float *plane;
  CHECK(cudaMallocPitch(&plane, &pitch, cols * sizeof(float), rows));
  CHECK(cudaMemcpy2D(plane, pitch, sent, hostPitch, cols, rows,
                     cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy2D(received, hostPitch, plane, pitch, cols, rows,
                     cudaMemcpyDeviceToHost));
  CHECK(cudaFree(plane));
  return verdict(memcmp(sent, received, sizeof sent) == 0);
}
