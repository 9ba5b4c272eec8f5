// A vector of plain pointers and a thrust::device_ptr free nothing.
// RUN: %check %s

#include <algorithm>
#include <thrust/device_free.h>
#include <thrust/device_ptr.h>
#include <thrust/reduce.h>
#include <vector>

void one_of_two_vectors(int count, size_t bytes) {
  std::vector<float *> in(count), out(count);
  for (int i = 0; i < count; ++i) {
    cudaMalloc(&in[i], bytes);
    cudaMalloc(&out[i], bytes);
    // CHECK: :[[@LINE-1]]:5: warning: 'out[i]' is never freed, so its device memory leaks in each call; call cudaFree after the last use [cuda-memory-leak]
  }
  for (float *each : in)
    cudaFree(each);
}

void appended(int count, size_t bytes) {
  std::vector<float *> all;
  for (int i = 0; i < count; ++i) {
    float *next;
    cudaMalloc(&next, bytes);
    // CHECK: :[[@LINE-1]]:5: warning: 'next' is never freed, so its device memory leaks in each call; call cudaFree after the last use [cuda-memory-leak]
    all.push_back(next);
  }
  for (float *each : all)
    cudaMemset(each, 0, bytes);
}

void appended_and_freed(int count, size_t bytes) {
  std::vector<float *> all;
  for (int i = 0; i < count; ++i) {
    float *next;
    cudaMalloc(&next, bytes);
    all.push_back(next);
  }
  while (!all.empty()) {
    cudaFree(all.back());
    all.pop_back();
  }
}

std::vector<float *> returned(int count, size_t bytes) {
  std::vector<float *> all(count);
  for (float *&each : all)
    cudaMalloc(&each, bytes);
  return all;
}

void moved(std::vector<float *> &result, int count, size_t bytes) {
  std::vector<float *> all(count);
  for (int i = 0; i < count; ++i)
    cudaMalloc(&all[i], bytes);
  result = std::move(all);
}

float viewed(int n) {
  float *values;
  cudaMalloc(&values, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:3: warning: 'values' is never freed, so its device memory leaks in each call; call cudaFree after the last use [cuda-memory-leak]
  cudaMemset(values, 0, n * sizeof(float));
  thrust::device_ptr<float> first(values);
  return thrust::reduce(first, first + n);
}

float freed_through_the_view(int n) {
  float *values;
  cudaMalloc(&values, n * sizeof(float));
  cudaMemset(values, 0, n * sizeof(float));
  const auto first = thrust::device_pointer_cast(values);
  const float sum = thrust::reduce(first, first + n);
  thrust::device_free(first);
  return sum;
}

thrust::device_ptr<float> view_is_returned(int n) {
  float *values;
  cudaMalloc(&values, n * sizeof(float));
  return thrust::device_pointer_cast(values);
}

void view_is_kept(thrust::device_ptr<float> &kept, int n) {
  float *values;
  cudaMalloc(&values, n * sizeof(float));
  kept = thrust::device_ptr<float>(values) + 0;
}

void iterators_lead_elsewhere(std::vector<float *> &result, size_t bytes) {
  std::vector<float *> freed, kept;
  for (int i = 0; i < 20; ++i) {
    float *one, *other;
    cudaMalloc(&one, bytes);
    cudaMalloc(&other, bytes);
    freed.push_back(one);
    kept.push_back(other);
  }
  std::for_each(freed.begin(), freed.end(), cudaFree);
  result.insert(result.end(), kept.begin(), kept.end());
}
