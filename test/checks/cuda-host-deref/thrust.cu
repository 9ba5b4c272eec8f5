// RUN: %check --without=cuda-memory-leak %s

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>

float rawPointerOfVector(int n) {
  thrust::device_vector<float> values(n);
  float *cast = thrust::raw_pointer_cast(values.data());
  cast[0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at 'cast[0]', which crashes; copy the data over with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
  // CHECK: :[[@LINE-4]]:32: note: this thrust::device_vector keeps its elements in device memory
  values.data().get()[1] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at 'values.data().get()[1]'{{.*}} [cuda-host-deref]
  return *thrust::raw_pointer_cast(&values[2]);
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at '*thrust::raw_pointer_cast(&values[2])'{{.*}} [cuda-host-deref]
}

float noDevicePolicy(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  thrust::fill(d, d + n, 1.f);
  // CHECK: :[[@LINE-1]]:16: warning: thrust::fill writes device memory at 'd' on the host, which crashes; pass thrust::device to run it in a kernel, copy the data back, or use managed memory [cuda-host-deref]
  // CHECK: :[[@LINE-3]]:3: note: cudaMalloc allocates device memory here
  // CHECK: :[[@LINE-4]]:3: note: managed memory can be used by the host once the device has finished with it
  return thrust::reduce(thrust::host, d, d + n);
  // CHECK: :[[@LINE-1]]:39: warning: thrust::reduce reads device memory at 'd' on the host{{.*}} [cuda-host-deref]
}

void lengthOfVector(thrust::device_vector<float> &values) {
  cudaMemset(values.data().get(), 0, values.size());
  // CHECK: :[[@LINE-1]]:38: warning: cudaMemset takes {{.*}} 'values.size()' counts 'float' elements{{.*}} [cuda-missing-sizeof]
}

float devicePolicy(int n, cudaStream_t stream) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  thrust::fill(thrust::device, d, d + n, 1.f);
  return thrust::reduce(thrust::cuda::par.on(stream), d, d + n);
}

float devicePointer(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  thrust::device_ptr<float> wrapped(d);
  thrust::fill(wrapped, wrapped + n, 1.f);
  wrapped[0] = 2;
  return *thrust::device_pointer_cast(d);
}

float vectorsThemselves(int n) {
  thrust::device_vector<float> values(n);
  values[0] = 1;
  thrust::host_vector<float> host = values;
  return values[1] + values.front() + thrust::raw_pointer_cast(host.data())[0];
}
