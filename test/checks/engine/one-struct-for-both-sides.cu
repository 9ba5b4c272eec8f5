// A member holds device memory in one instance, and the host's in another.
// RUN: %check --without=cuda-memory-leak %s

#include <cstdlib>

struct Matrix {
  int count;
  float *values;
};

float roundTrip(const Matrix in, Matrix out) {
  Matrix device;
  const size_t bytes = in.count * sizeof(float);
  cudaMalloc(&device.values, bytes);
  cudaMemcpy(device.values, in.values, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(out.values, device.values, bytes, cudaMemcpyDeviceToHost);
  return out.values[0];
}

struct Image {
  float *pixels;
};
Image load(const char *path);

void createOnDevice(Image &image) { cudaMalloc(&image.pixels, sizeof(float)); }
void discard(const char *path) { free(load(path).pixels); }
