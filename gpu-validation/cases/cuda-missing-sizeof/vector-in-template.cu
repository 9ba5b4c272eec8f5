// A function template, used with two types, copies `size()` bytes of a vector.
//
// fails: wrong-data
#include "validation.h"
#include <vector>

template <class T> bool survivesUpload(const std::vector<T> &values) {
  T *device, last = 0;
  CHECK(cudaMalloc(&device, values.size() * sizeof(T)));
  CHECK(cudaMemset(device, 0, values.size() * sizeof(T)));
  CHECK(
      cudaMemcpy(device, values.data(), values.size(), cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(&last, device + values.size() - 1, sizeof last,
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(device));
  return last == values.back();
}

int main() {
  return verdict(survivesUpload(std::vector<short>(40, 3)) &&
                 survivesUpload(std::vector<double>(40, 0.25)));
}
