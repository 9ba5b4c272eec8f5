// For one-byte pixels, the column count is the width in bytes.
#include "validation.h"

int main() {
  const int cols = 30, rows = 5;
  unsigned char gray[rows][cols] = {}, *image;
  size_t pitch;
  CHECK(cudaMallocPitch(&image, &pitch, cols, rows));
  CHECK(cudaMemset2D(image, pitch, 200, cols, rows));
  CHECK(cudaMemcpy2D(gray, cols, image, pitch, cols, rows,
                     cudaMemcpyDeviceToHost));
  CHECK(cudaFree(image));
  return verdict(gray[rows - 1][cols - 1] == 200);
}
