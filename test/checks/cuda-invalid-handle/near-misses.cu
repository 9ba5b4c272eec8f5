// Correct code that differs from a fault in one detail.
// RUN: %check %s

#include <cublas_v2.h>

namespace device_changed_out_of_sight_case {
// The device is changed in another file.
void selectDevice(int which);
void device_changed_out_of_sight() {
  selectDevice(0);
  cudaStream_t s;
  cudaStreamCreate(&s);
  selectDevice(1);
  cudaDeviceReset();
  selectDevice(0);
  cudaStreamDestroy(s);
}
}

namespace version_without_handle_case {
// A null handle is allowed when only the version is asked for.
void version_without_handle(int *version) {
  cublasGetVersion(nullptr, version);
}
}
