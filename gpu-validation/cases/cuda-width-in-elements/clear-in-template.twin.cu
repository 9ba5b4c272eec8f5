// clear-in-template.cu, corrected as the warning advises.
#include "validation.h"

template <class T> struct Image {
  T *pixels;
  size_t pitch;
  int width, height;

  Image(int w, int h) : width(w), height(h) {
    CHECK(cudaMallocPitch(&pixels, &pitch, width * sizeof(T), height));
    CHECK(cudaMemset2D(pixels, pitch, 0xff, width * sizeof(T), height));
  }
  void clear() {
    CHECK(cudaMemset2D(pixels, pitch, 0, width * sizeof(T), height));
  }
  T endOfFirstRow() const {
    T pixel;
    CHECK(cudaMemcpy(&pixel, pixels + width - 1, sizeof pixel,
                     cudaMemcpyDeviceToHost));
    return pixel;
  }
};

int main() {
  Image<short> depth(24, 8);
  Image<long long> labels(24, 8);
  depth.clear();
  labels.clear();
  return verdict(depth.endOfFirstRow() == 0 && labels.endOfFirstRow() == 0);
}
