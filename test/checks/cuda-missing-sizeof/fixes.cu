// The count is followed through each construct, and mended where it belongs.
// RUN: %check --without=cuda-memory-leak %s

#include <cstdlib>
#include <memory>

#define CHECKED(call) ((call) == cudaSuccess ? (void)0 : abort())
#define gpuMalloc cudaMalloc
#define COUNT 500
#define PADDED_COUNT COUNT + 2

typedef double real;
struct Particle {
  float position[3];
};

template <class T> __global__ void clear(T *values, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    values[i] = T();
}

// Parentheses

void sums(int n) {
  float *a, *b, *c;
  cudaMalloc(&a, n + 1);
  // CHECK: :[[@LINE-1]]:18: warning: cudaMalloc takes {{.*}} 'n + 1' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMalloc(&a, (n + 1) * sizeof(float));
  cudaMalloc(&b, n + 1 * sizeof(float));
  // CHECK: :[[@LINE-1]]:18: warning: cudaMalloc takes its size in bytes, but only one term of 'n + 1 * sizeof(float)' is multiplied by the size of 'float'; the sum needs parentheses [cuda-missing-sizeof]
  // CHECK: :[[@LINE-12]]:5: note: the count bounds the index in 'values[i]'
  // FIX: cudaMalloc(&b, (n + 1) * sizeof(float));
  cudaMalloc(&c, sizeof(float) * n + 1);
  // CHECK: :[[@LINE-1]]:18: warning: cudaMalloc takes {{.*}} only one term of 'sizeof(float) * n + 1' is multiplied by the size of 'float'{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMalloc(&c, sizeof(float) * (n + 1));
  clear<<<1, 32>>>(a, n + 1);
  clear<<<1, 32>>>(b, n + 1);
  clear<<<1, 32>>>(c, n + 1);
}

void looserOperators(int n) {
  float *a;
  cudaMalloc(&a, n << 1);
  // CHECK: :[[@LINE-1]]:18: warning: cudaMalloc takes {{.*}} 'n << 1' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMalloc(&a, (n << 1) * sizeof(float));
  clear<<<1, 32>>>(a, n << 1);
}

// Macros, casts and typedefs

void macros() {
  int *a, *b, *c;
  CHECKED(cudaMalloc((void **)&a, COUNT));
  // CHECK: :[[@LINE-1]]:35: warning: cudaMalloc takes {{.*}} 'COUNT' counts 'int' elements{{.*}} [cuda-missing-sizeof]
  // FIX: CHECKED(cudaMalloc((void **)&a, COUNT * sizeof(int)));
  gpuMalloc(&b, COUNT);
  // CHECK: :[[@LINE-1]]:17: warning: cudaMalloc takes {{.*}} 'COUNT' counts 'int' elements{{.*}} [cuda-missing-sizeof]
  // FIX: gpuMalloc(&b, COUNT * sizeof(int));
  cudaMalloc(&c, PADDED_COUNT);
  // CHECK: :[[@LINE-1]]:18: warning: cudaMalloc takes {{.*}} 'PADDED_COUNT' counts 'int' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMalloc(&c, (PADDED_COUNT) * sizeof(int));
}

void types(int n) {
  real *a;
  Particle *b;
  void *c;
  cudaMalloc(reinterpret_cast<void **>(&a), (size_t)n);
  // CHECK: :[[@LINE-1]]:45: warning: cudaMalloc takes {{.*}} '(size_t)n' counts 'real' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMalloc(reinterpret_cast<void **>(&a), (size_t)n * sizeof(real));
  cudaMalloc(&b, n);
  // CHECK: :[[@LINE-1]]:18: warning: cudaMalloc takes {{.*}} 'n' counts 'Particle' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMalloc(&b, n * sizeof(Particle));
  cudaMalloc(&c, n);
  // CHECK: :[[@LINE-1]]:18: warning: cudaMalloc takes {{.*}} 'n' counts 'int' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMalloc(&c, n * sizeof(int));
  clear<<<1, 32>>>(a, n);
  clear<<<1, 32>>>(b, n);
  clear<<<1, 32>>>(static_cast<int *>(c), n);
}

void inLoop(int n) {
  float *planes[3];
  for (int p = 0; p < 3; ++p) {
    cudaMalloc(&planes[p], n);
    // CHECK: :[[@LINE-1]]:28: warning: cudaMalloc takes {{.*}} 'n' counts 'float' elements{{.*}} [cuda-missing-sizeof]
    // FIX: cudaMalloc(&planes[p], n * sizeof(float));
    clear<<<1, 32>>>(planes[p], n);
  }
}

// Definitions

void oneVariableForAllCalls(int n) {
  size_t size = n;
  // FIX: size_t size = n * sizeof(float);
  float *host = (float *)malloc(size), *d;
  // FIX-NEXT: //
  // FIX-NEXT: malloc(size), *d;
  cudaMalloc(&d, size);
  // CHECK: :[[@LINE-1]]:18: warning: cudaMalloc takes its size in bytes, but 'size' counts 'float' elements; only a quarter of the buffer is allocated [cuda-missing-sizeof]
  // CHECK: :[[@LINE-7]]:17: note: 'size' gets its value here
  // CHECK: :[[@LINE-84]]:5: note: the count bounds the index in 'values[i]'
  // FIX: cudaMalloc(&d, size);
  clear<<<1, 32>>>(d, n);
  cudaMemcpy(host, d, size, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:23: warning: cudaMemcpy takes {{.*}} 'size' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemcpy(host, d, size, cudaMemcpyDeviceToHost);
}

void hostBufferGrowsWithTheCopy(float *d, int n) {
  float *host = (float *)malloc(n);
  // FIX: float *host = (float *)malloc(n * sizeof(float));
  clear<<<1, 32>>>(d, n);
  cudaMemcpy(host, d, n, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:23: warning: cudaMemcpy takes {{.*}} 'n' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemcpy(host, d, n * sizeof(float), cudaMemcpyDeviceToHost);
}

// Helpers

static void *takeBytes(size_t bytes) {
  void *d;
  cudaMalloc(&d, bytes);
  // FIX: cudaMalloc(&d, bytes);
  return d;
}

void mistakeOfTheCaller(int n) {
  float *right = (float *)takeBytes(n * sizeof(float));
  float *wrong = (float *)takeBytes(n);
  // CHECK: :[[@LINE-1]]:37: warning: cudaMalloc takes its size in bytes, but 'n' counts 'float' elements; only a quarter of the buffer is allocated [cuda-missing-sizeof]
  // CHECK: :[[@LINE-9]]:18: note: it reaches cudaMalloc here
  // CHECK: :[[@LINE-3]]:27: note: in this call to 'takeBytes'
  // CHECK: :[[@LINE-116]]:5: note: the count bounds the index in 'values[i]'
  // FIX: float *wrong = (float *)takeBytes(n * sizeof(float));
  clear<<<1, 32>>>(right, n);
  clear<<<1, 32>>>(wrong, n);
}

static void takeElements(int **out, int count) {
  cudaMalloc(out, count);
  // CHECK: :[[@LINE-1]]:19: warning: cudaMalloc takes {{.*}} 'count' counts 'int' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMalloc(out, count * sizeof(int));
}

void mistakeOfTheHelper(int n) {
  int *d;
  takeElements(&d, n);
  clear<<<1, 32>>>(d, n);
}

void inLambda(float *d, int n) {
  auto zero = [&] {
    cudaMemset(d, 0, n);
    // CHECK: :[[@LINE-1]]:22: warning: cudaMemset takes {{.*}} 'n' counts 'float' elements{{.*}} [cuda-missing-sizeof]
    // FIX: cudaMemset(d, 0, n * sizeof(float));
  };
  zero();
  clear<<<1, 32>>>(d, n);
}

void smartPointer(float *d, int n) {
  std::unique_ptr<float[]> host(new float[n]);
  cudaMemcpy(host.get(), d, n, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:29: warning: cudaMemcpy takes {{.*}} 'n' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemcpy(host.get(), d, n * sizeof(float), cudaMemcpyDeviceToHost);
}

// Members and globals

class Field {
public:
  explicit Field(int cells) : cells(cells) {
    cudaMalloc(&values, cells * sizeof(float));
  }
  void zero() {
    cudaMemset(values, 0, cells);
    // CHECK: :[[@LINE-1]]:27: warning: cudaMemset takes {{.*}} 'cells' counts 'float' elements{{.*}} [cuda-missing-sizeof]
    // FIX: cudaMemset(values, 0, cells * sizeof(float));
  }

private:
  float *values;
  int cells;
};

static int *histogram;
static int bins;

void createHistogram() {
  cudaMalloc(&histogram, bins);
  // CHECK: :[[@LINE-1]]:26: warning: cudaMalloc takes {{.*}} 'bins' counts 'int' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMalloc(&histogram, bins * sizeof(int));
}
void setBins(int wanted) { bins = wanted; }
void clearHistogram() { clear<<<1, 32>>>(histogram, bins); }

// A template gets one warning, and an edit that suits every instantiation.

template <class T> void create(int n) {
  T *d;
  cudaMalloc(&d, n);
  // CHECK: :[[@LINE-1]]:18: warning: cudaMalloc takes {{.*}} 'n' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMalloc(&d, n * sizeof(*d));
  clear<<<1, 32>>>(d, n);
}

template void create<char>(int);
template void create<float>(int);
template void create<double>(int);
