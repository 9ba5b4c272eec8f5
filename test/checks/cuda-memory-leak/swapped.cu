// Buffers that change places are counted against their frees.
// RUN: %check %s

#include <utility>

__global__ void relax(const float *from, float *to);
void keep(float *buffer);
void release(float **buffer);

void forgets_one(int rounds) {
  float *from, *to;
  cudaMalloc(&from, 256);
  cudaMalloc(&to, 256);
  // CHECK: :[[@LINE-1]]:3: warning: 'to' is never freed, so its device memory leaks in each call; call cudaFree after the last use [cuda-memory-leak]
  for (int i = 0; i < rounds; ++i) {
    relax<<<1, 64>>>(from, to);
    std::swap(from, to);
  }
  cudaFree(from);
}

void rotates_three(int rounds) {
  float *past, *present, *future;
  cudaMalloc(&past, 256);
  // CHECK: :[[@LINE-1]]:3: warning: 'past' is never freed, so its device memory leaks in each call; call cudaFree after the last use [cuda-memory-leak]
  cudaMalloc(&present, 256);
  cudaMalloc(&future, 256);
  for (int i = 0; i < rounds; ++i) {
    float *spare = past;
    past = present;
    present = future;
    future = spare;
  }
  cudaFree(present);
  cudaFree(future);
}

void frees_both(int rounds) {
  float *from, *to;
  cudaMalloc(&from, 256);
  cudaMalloc(&to, 256);
  for (int i = 0; i < rounds; ++i)
    std::swap(from, to);
  cudaFree(from);
  cudaFree(to);
}

float *returns_one(int rounds) {
  float *from, *to;
  cudaMalloc(&from, 256);
  cudaMalloc(&to, 256);
  for (int i = 0; i < rounds; ++i)
    std::swap(from, to);
  cudaFree(to);
  return from;
}

void hands_one_on(int rounds) {
  float *from, *to;
  cudaMalloc(&from, 256);
  cudaMalloc(&to, 256);
  for (int i = 0; i < rounds; ++i)
    std::swap(from, to);
  cudaFree(to);
  keep(from);
}

void hands_its_place_on(int rounds) {
  float *from, *to;
  cudaMalloc(&from, 256);
  cudaMalloc(&to, 256);
  for (int i = 0; i < rounds; ++i)
    std::swap(from, to);
  cudaFree(to);
  release(&from);
}

std::pair<float *, int> returns_a_pair(int rounds) {
  float *from, *to;
  cudaMalloc(&from, 256);
  cudaMalloc(&to, 256);
  for (int i = 0; i < rounds; ++i)
    std::swap(from, to);
  cudaFree(to);
  return {from, rounds};
}

void fills_the_callers(float *&result, int rounds) {
  float *from, *to;
  cudaMalloc(&from, 256);
  cudaMalloc(&to, 256);
  for (int i = 0; i < rounds; ++i)
    std::swap(from, to);
  cudaFree(to);
  std::swap(result, from);
}

void allocates_either(bool large) {
  float *small_one = nullptr, *large_one = nullptr;
  if (large)
    cudaMalloc(&large_one, 512);
  else
    cudaMalloc(&small_one, 256);
  float *chosen = large ? large_one : small_one;
  cudaFree(chosen);
}

int main(int argc, char **) {
  float *result = nullptr;
  fills_the_callers(result, argc);
}
