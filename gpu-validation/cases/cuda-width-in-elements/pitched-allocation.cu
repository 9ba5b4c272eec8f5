// `cudaMallocPitch` is asked for rows of elements, so the pitch is too small
// for the copy.
//
// fails: cuda-error cudaErrorInvalidPitchValue
#include "validation.h"

#define WIDTH 300
#define HEIGHT 8

static float sent[HEIGHT][WIDTH];

int main() {
  sent[HEIGHT - 1][WIDTH - 1] = 5;
  float *field, last = 0;
  size_t pitch;
  CHECK(cudaMallocPitch((void **)&field, &pitch, WIDTH, HEIGHT));
  CHECK(cudaMemcpy2D(field, pitch, sent, sizeof sent[0], WIDTH * sizeof(float),
                     HEIGHT, cudaMemcpyHostToDevice));
  float *lastRow = (float *)((char *)field + (HEIGHT - 1) * pitch);
  CHECK(cudaMemcpy(&last, lastRow + WIDTH - 1, sizeof last,
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(field));
  return verdict(last == 5);
}
