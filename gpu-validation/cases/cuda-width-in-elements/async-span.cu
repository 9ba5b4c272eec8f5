// A helper gives `cudaMemcpy2DAsync` a difference of columns, which needs
// parentheses.
//
// fails: wrong-data
#include "validation.h"

const int Cols = 16, Rows = 6;

static void uploadColumns(double *to, const double *from, int first, int end,
                          cudaStream_t stream) {
  CHECK(cudaMemcpy2DAsync(to + first, Cols * sizeof(double), from + first,
                          Cols * sizeof(double), end - first, Rows,
                          cudaMemcpyHostToDevice, stream));
}

int main() {
  double host[Rows * Cols], *device;
  for (int i = 0; i < Rows * Cols; ++i)
    host[i] = i + 1;
  CHECK(cudaMalloc(&device, sizeof host));
  CHECK(cudaMemset(device, 0, sizeof host));
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  uploadColumns(device, host, 4, 12, stream);
  CHECK(cudaStreamSynchronize(stream));
  CHECK(cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(device));
  return verdict(host[3] == 0 && host[11] == 12 && host[12] == 0);
}
