// Neither a group of threads nor an earlier call of cuBLAS fills a buffer.
// RUN: %check %s

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cublas_v2.h>

namespace cg = cooperative_groups;

__global__ void total(const int *values, int *sum) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  const int part = cg::reduce(tile, values[threadIdx.x], cg::plus<int>());
  if (tile.thread_rank() == 0)
    atomicAdd(sum, part);
}

void adds_by_tiles(const int *values, int *result) {
  int *sum;
  cudaMalloc(&sum, sizeof(int));
  total<<<1, 64>>>(values, sum);
  // CHECK: :[[@LINE-1]]:28: warning: the kernel reads 'sum' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  cudaMemcpy(result, sum, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(sum);
}

void copies_twice(cublasHandle_t handle, float *result) {
  float *in, *out;
  cudaMalloc(&in, 64 * sizeof(float));
  cudaMalloc(&out, 64 * sizeof(float));
  cublasScopy(handle, 64, in, 1, out, 1);
  // CHECK: :[[@LINE-1]]:27: warning: cublasScopy reads 'in' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  cublasScopy(handle, 64, in, 1, out, 1);
  cudaMemcpy(result, out, 64 * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
}
