// A function that ends the program is judged like a return from main.
// RUN: %check %s

#include <cstdlib>

bool passes(), is_ready();
struct Scratch {
  float *data;
  Scratch() { cudaMalloc(&data, 64); }
  ~Scratch() { cudaFree(data); }
};

void left_out(size_t bytes) {
  float *a, *b;
  cudaMalloc(&a, bytes);
  cudaMalloc(&b, bytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'b' is never freed, so its device memory leaks; call cudaFree after the last use [cuda-memory-leak]
  cudaFree(a);
  exit(passes() ? EXIT_SUCCESS : EXIT_FAILURE);
}

void frees_nothing(size_t bytes) {
  float *a;
  cudaMalloc(&a, bytes);
  exit(EXIT_SUCCESS);
}

void ends_early(size_t bytes) {
  float *a, *b;
  cudaMalloc(&a, bytes);
  cudaMalloc(&b, bytes);
  cudaFree(a);
  if (!is_ready())
    exit(EXIT_SUCCESS);
  cudaFree(b);
  exit(EXIT_SUCCESS);
}

void fails(size_t bytes) {
  float *a, *b;
  cudaMalloc(&a, bytes);
  cudaMalloc(&b, bytes);
  cudaFree(a);
  exit(EXIT_FAILURE);
}

float *returns_it_otherwise(size_t bytes) {
  float *a, *b;
  cudaMalloc(&a, bytes);
  cudaMalloc(&b, bytes);
  cudaFree(a);
  if (!is_ready())
    exit(EXIT_SUCCESS);
  return b;
}

void has_a_destructor(size_t bytes) {
  Scratch own;
  float *a;
  cudaMalloc(&a, bytes);
  cudaFree(a);
  exit(EXIT_SUCCESS);
}
