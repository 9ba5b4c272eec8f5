// With the option, no witness is needed.
// RUN: %check --advice --option LargeBuffers=true %s

void *takeFromPool(size_t bytes);

void product(float **d, int rows, int columns) {
  cudaMalloc(d, rows * columns * sizeof(float));
  // CHECK: :[[@LINE-1]]:17: warning: 'rows * columns' is computed in 32 bits, which a large buffer overflows; the size is wrong; convert to 'size_t' before the arithmetic, not after [cuda-size-overflow]
}
void cut(float **d, size_t elements) {
  int n = elements;
  // CHECK: :[[@LINE-1]]:11: warning: 'elements' is cut to 32 bits, which a large buffer overflows; the size is wrong; keep it in a 'size_t' [cuda-size-overflow]
  cudaMalloc(d, n * sizeof(float));
}
void *ofAnyAllocator(int rows, int columns) {
  return takeFromPool(rows * columns * sizeof(float));
  // CHECK: :[[@LINE-1]]:23: warning: 'rows * columns' is computed in 32 bits, which a large buffer overflows; the size is wrong; convert to 'size_t' before the arithmetic, not after [cuda-size-overflow]
}
void wide(float **d, int rows, int columns) { cudaMalloc(d, size_t(rows) * columns * sizeof(float)); }
