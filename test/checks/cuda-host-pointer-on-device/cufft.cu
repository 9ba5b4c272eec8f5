// RUN: %check %s

#include <cufft.h>

void transform(cufftHandle plan, cufftComplex *unknown) {
  cufftReal signal[64] = {};
  cufftExecR2C(plan, signal, unknown);
  // CHECK: :[[@LINE-1]]:22: warning: 'signal' is pageable host memory, but cufftExecR2C {{.*}} [cuda-host-pointer-on-device]
}
