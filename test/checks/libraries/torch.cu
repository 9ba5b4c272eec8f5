// Tensors: their device, their size and their contents.
// RUN: %check --advice %s

#include "Inputs/torch/extension.h"

__global__ void add(float *sum) { atomicAdd(sum, 1.0f); }
__global__ void bump(float *p, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n)
    p[i] += 1;
    // CHECK: :[[@LINE-1]]:5: warning: 'p[i]' reads 4 bytes past the end of 'x.data_ptr<float>()'; it gets other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}

void offByOne(torch::Tensor x) { bump<<<(x.numel() + 255) / 256, 256>>>(x.data_ptr<float>(), x.numel()); }

float checked(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda());
  return x.data_ptr<float>()[0];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at 'x.data_ptr<float>()[0]', which crashes; copy the data back with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
}
float fetched(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda());
  return x.cpu().data_ptr<float>()[0];
}
float eitherSide(torch::Tensor x) {
  if (x.is_cuda())
    add<<<1, 1>>>(x.data_ptr<float>());
  return x.is_cuda() ? 0 : x.data_ptr<float>()[0];
}
void madeOnTheHost() {
  auto t = torch::ones({1});
  add<<<1, 1>>>(t.data_ptr<float>());
  // CHECK: :[[@LINE-1]]:17: warning: 't.data_ptr<float>()' is pageable host memory, but the kernel dereferences it on the device, which fails with cudaErrorIllegalAddress; pass device, managed or pinned memory [cuda-host-pointer-on-device]
  auto moved = t.cuda();
  add<<<1, 1>>>(moved.data_ptr<float>());
}
void counts(torch::Tensor x) {
  cudaMemset(x.data_ptr<float>(), 0, x.numel());
  // CHECK: :[[@LINE-1]]:38: warning: cudaMemset takes its size in bytes, but 'x.numel()' counts 'float' elements; only a quarter of the buffer is set [cuda-missing-sizeof]
}
void bytes(torch::Tensor x) { cudaMemset(x.data_ptr<float>(), 0, x.nbytes()); }
torch::Tensor unset(torch::Tensor x) {
  auto sum = torch::empty({1}, x.options());
  add<<<1, 32>>>(sum.data_ptr<float>());
  // CHECK: :[[@LINE-1]]:18: warning: the kernel reads 'sum.data_ptr<float>()' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  return sum;
}
torch::Tensor zeroed(torch::Tensor x) {
  auto sum = torch::empty({1}, x.options());
  sum.zero_();
  add<<<1, 32>>>(sum.data_ptr<float>());
  return sum;
}
void resized() {
  auto t = torch::ones({1}, torch::kCUDA);
  t.resize_({64});
  cudaMemset(t.data_ptr<float>(), 0, 64 * sizeof(float));
}
torch::Tensor dangling() {
  float *d;
  cudaMalloc(&d, 64 * sizeof(float));
  auto t = torch::from_blob(d, {64}, torch::kCUDA);
  cudaFree(d);
  // CHECK: :[[@LINE-1]]:3: warning: this frees the memory of a tensor that the function returns; torch::from_blob makes no copy, so the caller gets other data; return a clone, or give the tensor a deleter [cuda-use-after-free]
  return t;
}
