// The toolkit's C++ libraries parse although the prelude poses as nvcc, and a
// template that only they instantiate is still analysed.
// RUN: %exits 1 %lint %s -- -std=c++11 | FileCheck %s --implicit-check-not=warning:

#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <device_launch_parameters.h>
#include <memory>
#include <thrust/device_vector.h>

template <class T> struct Buffer {
  Buffer() {
    cudaMalloc(&data, sizeof(T));
    *data = 0;
    // CHECK: :[[@LINE-1]]:{{.*}}[cuda-host-deref]
  }
  T *data;
};

void use() {
  thrust::device_vector<int> values(3);
  std::make_shared<Buffer<int>>();
}
