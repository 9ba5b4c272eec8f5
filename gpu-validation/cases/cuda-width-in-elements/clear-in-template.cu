// A class template, used with two types, clears its rows by the element count.
//
// fails: wrong-data
#include "validation.h"

template <class T> struct Image {
  T *pixels;
  size_t pitch;
  int width, height;

  Image(int w, int h) : width(w), height(h) {
    CHECK(cudaMallocPitch(&pixels, &pitch, width * sizeof(T), height));
    CHECK(cudaMemset2D(pixels, pitch, 0xff, width * sizeof(T), height));
  }
  void clear() { CHECK(cudaMemset2D(pixels, pitch, 0, width, height)); }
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
  bool right = depth.endOfFirstRow() == 0 && labels.endOfFirstRow() == 0;
  CHECK(cudaFree(depth.pixels));
  CHECK(cudaFree(labels.pixels));
  return verdict(right);
}
