// A branch that a question about types rules out is not analysed.
// RUN: %check %s --advice

#include <limits>
#include <type_traits>
#include <typeinfo>

template <typename T> void byTypeid(T *device) {
  double wide[4] = {};
  float narrow[4] = {};
  if (typeid(T) == typeid(double))
    cudaMemcpy(device, wide, sizeof wide, cudaMemcpyHostToDevice);
  if (typeid(*device) != typeid(float))
    cudaMemset(device, 0, 4 * sizeof(double));
  if (std::is_same<T, double>() || std::is_integral<T>{}())
    cudaMemset(device, 0, 4 * sizeof(double));
  if (std::numeric_limits<T>::digits > 24)
    cudaMemset(device, 0, 4 * sizeof(double));
  if (typeid(T) == typeid(float))
    cudaMemcpy(device, narrow, sizeof narrow, cudaMemcpyHostToDevice);
}

template <typename T> void taken(T *device) {
  if (typeid(T) == typeid(const float))
    device[0] = 1;
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}} [cuda-host-deref]
}

int main() {
  float *device;
  cudaMalloc(&device, 4 * sizeof(float));
  byTypeid(device);
  taken(device);
}
