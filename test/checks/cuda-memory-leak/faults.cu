// Each way to lose the last pointer.
// RUN: %check --advice %s

void oneOfTwo() {
  float *a, *b;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'b' is never freed, so its device memory leaks in each call; call cudaFree after the last use [cuda-memory-leak]
  cudaFree(a);
}

int earlyReturn(int n) {
  float *a, *b;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  if (n > 16)
    return 1;
    // CHECK: :[[@LINE-1]]:5: warning: this 'return' skips the free of 'a' and 'b', so they leak; free them first [cuda-memory-leak]
  cudaFree(a);
  cudaFree(b);
  return 0;
}

void overwritten() {
  float *d;
  for (int round = 0; round < 3; ++round)
    cudaMalloc(&d, 64);
    // CHECK: :[[@LINE-1]]:5: warning: 'd' is overwritten while still allocated, so the old device memory leaks; call cudaFree first [cuda-memory-leak]
  cudaFree(d);
}

class Solver {
  float *values, *scratch;

public:
  Solver() {
    cudaMalloc(&values, 64);
    cudaMallocHost(&scratch, 64);
    // CHECK: :[[@LINE-1]]:5: warning: 'scratch' is never freed, so its pinned host memory leaks with each object; call cudaFreeHost in the destructor of 'Solver' [cuda-memory-leak]
  }
  ~Solver() { cudaFree(values); }
};

// A function that frees or clears most members is meant to release them all.
class Layers {
  float *weights, *biases, *outputs;

public:
  void build(size_t bytes) {
    cudaMalloc(&weights, bytes);
    cudaMalloc(&biases, bytes);
    // CHECK: :[[@LINE-1]]:5: warning: 'biases' and 'outputs' are never freed, so they leak with each object; free them in 'Layers::release' [cuda-memory-leak]
    cudaMalloc(&outputs, bytes);
  }
  void release() {
    cudaFree(weights);
    weights = biases = outputs = nullptr;
  }
};
