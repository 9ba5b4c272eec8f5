// Thrust, CUB and cuSPARSE read their inputs.
// RUN: %check %s

#include <cstdio>
#include <cub/device/device_reduce.cuh>
#include <cusparse.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>

constexpr int N = 64;

__global__ void add_up(const float *values, float *total) {
  atomicAdd(total, values[threadIdx.x]);
}

static float *allocate() {
  float *device;
  cudaMalloc(&device, N * sizeof(float));
  return device;
}
static float fetch(float *device) {
  float host;
  cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(device);
  return host;
}

float reduced_by_thrust() {
  float *values = allocate();
  const float sum = thrust::reduce(thrust::device, values, values + N);
  // CHECK: :[[@LINE-1]]:52: warning: thrust::reduce reads 'values' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  cudaFree(values);
  return sum;
}

float reduced_by_cub() {
  float *values = allocate(), *sum = allocate();
  void *scratch = nullptr;
  size_t bytes = 0;
  cub::DeviceReduce::Sum(scratch, bytes, values, sum, N);
  cudaMalloc(&scratch, bytes);
  cub::DeviceReduce::Sum(scratch, bytes, values, sum, N);
  // CHECK: :[[@LINE-1]]:42: warning: cub::DeviceReduce::Sum reads 'values' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  cudaFree(scratch);
  cudaFree(values);
  return fetch(sum);
}

float unknown_to_the_library(const float *values) {
  float *total;
  cudaMalloc(&total, sizeof(float));
  printf("%f\n", thrust::reduce(thrust::device, values, values + N));
  add_up<<<1, N>>>(values, total);
  // CHECK: :[[@LINE-1]]:28: warning: the kernel reads 'total' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  return fetch(total);
}

static void multiply(cusparseHandle_t handle, cusparseSpMatDescr_t matrix,
                     cusparseDnVecDescr_t x, cusparseDnVecDescr_t y, float beta) {
  const float alpha = 1;
  cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &alpha, matrix, x,
               &beta, y, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, nullptr);
}

float behind_a_descriptor(cusparseHandle_t handle, cusparseSpMatDescr_t matrix) {
  float *in = allocate(), *out = allocate();
  cusparseDnVecDescr_t x, y;
  cusparseCreateDnVec(&x, N, in, CUDA_R_32F);
  // CHECK: :[[@LINE-1]]:30: warning: cusparseSpMV reads 'in' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  cusparseCreateDnVec(&y, N, out, CUDA_R_32F);
  multiply(handle, matrix, x, y, 0);
  cudaFree(in);
  return fetch(out);
}

float filled_after_it_is_described(cusparseHandle_t handle,
                                   cusparseSpMatDescr_t matrix) {
  float *in = allocate(), *out = allocate();
  cusparseDnVecDescr_t x, y;
  cusparseCreateDnVec(&x, N, in, CUDA_R_32F);
  cusparseCreateDnVec(&y, N, out, CUDA_R_32F);
  cudaMemset(in, 0, N * sizeof(float));
  multiply(handle, matrix, x, y, 0);
  multiply(handle, matrix, y, x, 1);
  cudaFree(out);
  return fetch(in);
}

float descriptor_gets_another_buffer(cusparseHandle_t handle,
                                     cusparseSpMatDescr_t matrix, float *real) {
  float *dummy = allocate(), *out = allocate();
  cusparseDnVecDescr_t x, y;
  cusparseCreateDnVec(&x, N, dummy, CUDA_R_32F);
  cusparseCreateDnVec(&y, N, out, CUDA_R_32F);
  cusparseDnVecSetValues(x, real);
  multiply(handle, matrix, x, y, 0);
  cudaFree(dummy);
  return fetch(out);
}

__global__ void copy(const float *in, float *out) {
  out[threadIdx.x] = in[threadIdx.x];
}
struct Fill {
  float *values;
  __device__ void operator()(int i) const { values[i] = i; }
  __device__ void operator()(float &each) const { each = 1; }
};

float filled_by_a_functor_after_a_warm_up() {
  float *in = allocate(), *out = allocate();
  copy<<<1, N>>>(in, out);
  thrust::for_each(thrust::counting_iterator<int>(0),
                   thrust::counting_iterator<int>(N), Fill{out});
  cudaFree(in);
  return fetch(out);
}

float filled_by_reference() {
  float *values = allocate();
  thrust::for_each(thrust::device, values, values + N, Fill{});
  return fetch(values);
}

float range_is_empty() {
  float *values = allocate();
  const float sum = thrust::reduce(thrust::device, values, values);
  cudaFree(values);
  return sum;
}
