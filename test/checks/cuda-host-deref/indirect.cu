// The pointer is followed from its allocation through each construct.
// RUN: %check --without=cuda-memory-leak %s

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <utility>
#include <vector>

#define CHECKED(call)                                                          \
  do {                                                                         \
    cudaError_t status = (call);                                               \
    if (status != cudaSuccess) {                                               \
      fprintf(stderr, "%s\n", cudaGetErrorString(status));                     \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)
#define gpuMalloc cudaMalloc
#define AT(p, i) p[i]

typedef float real;
using RealPointer = real *;

int castsAndTypedefs() {
  void *raw;
  cudaMalloc(&raw, 4 * sizeof(real));
  RealPointer d = static_cast<RealPointer>(raw);
  return reinterpret_cast<const int *>(d)[1];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at 'reinterpret_cast<const int *>(d)[1]'{{.*}} [cuda-host-deref]
}

void aliases() {
  float *d;
  float **where = &d;
  cudaMalloc(where, 8 * sizeof(float));
  float *&same = d;
  float *half = same + 4;
  half[0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at 'half[0]'{{.*}} [cuda-host-deref]
}

void swapped(float *host) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  std::swap(d, host);
  *d = 1;
  *host = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*host'{{.*}} [cuda-host-deref]
}

void loops(float *host) {
  for (int i = 0; i < 100000; ++i)
    host[i] = i;
  float *d;
  cudaMalloc(&d, 100 * sizeof(float));
  for (float *p = d; p != d + 100; ++p)
    *p = 0;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory at '*p'{{.*}} [cuda-host-deref]
}

void macros() {
  float *a, *b;
  CHECKED(cudaMalloc((void **)&a, sizeof(float)));
  gpuMalloc(&b, sizeof(float));
  a[0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at 'a[0]'{{.*}} [cuda-host-deref]
  AT(b, 0) = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at 'AT(b, 0)'{{.*}} [cuda-host-deref]
}

// Helpers

static float *create(int n) {
  float *d;
  CHECKED(cudaMalloc(&d, n * sizeof(float)));
  return d;
}

static void fill(float *values, int n) {
  for (int i = 0; i < n; ++i)
    values[i] = i;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory at 'values[i]', which crashes; copy the data over with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
    // CHECK: :[[@LINE+9]]:3: note: in this call to 'fill'
    // CHECK: :[[@LINE-9]]:11: note: cudaMalloc allocates device memory here
    // CHECK: :[[@LINE+7]]:8: note: in this call to 'create'
    // CHECK: :[[@LINE-11]]:11: note: managed memory can be used by the host once the device has finished with it
}

void helpers(int n) {
  float host[4];
  fill(host, 4);
  fill(create(n), n);
}

static void byPointer(int **out) { cudaMalloc(out, sizeof(int)); }
static void byReference(int *&out) { cudaMalloc(&out, sizeof(int)); }

void outParameters() {
  int *a, *b;
  byPointer(&a);
  byReference(b);
  *a = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*a'{{.*}} [cuda-host-deref]
  *b = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*b'{{.*}} [cuda-host-deref]
}

// Aggregates and classes

struct Pair {
  float *host, *device;
};

static Pair makePair() {
  Pair p;
  p.host = (float *)malloc(sizeof(float));
  cudaMalloc(&p.device, sizeof(float));
  return p;
}

void structs() {
  Pair p = makePair();
  Pair copy = p;
  *copy.host = 1;
  *copy.device = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*copy.device'{{.*}} [cuda-host-deref]
}

void arrays() {
  float *planes[2];
  cudaMallocHost(&planes[0], sizeof(float));
  cudaMalloc(&planes[1], sizeof(float));
  planes[0][0] = 1;
  planes[1][0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at 'planes[1][0]'{{.*}} [cuda-host-deref]
}

void arrayFilledInLoop() {
  float *planes[4];
  for (int i = 0; i < 4; ++i)
    cudaMalloc(&planes[i], sizeof(float));
  for (int i = 0; i < 4; ++i)
    planes[i][0] = 1;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory at 'planes[i][0]'{{.*}} [cuda-host-deref]
}

void vectorOfPointers(int count) {
  std::vector<float *> planes(count);
  for (int i = 0; i < count; ++i)
    cudaMalloc(&planes[i], sizeof(float));
  planes[0][0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at 'planes[0][0]'{{.*}} [cuda-host-deref]
}

class Signal {
public:
  explicit Signal(int n) : samples(create(n)) {
    samples[0] = 0;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory at 'samples[0]'{{.*}} [cuda-host-deref]
  }
  float &operator[](int i) { return samples[i]; }

private:
  float *samples;
};

float throughOperator() {
  Signal signal(4);
  return signal[1];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at 'signal[1]'{{.*}} [cuda-host-deref]
}

float *scratch;

void globals() {
  cudaMalloc(&scratch, sizeof(float));
  *scratch = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*scratch'{{.*}} [cuda-host-deref]
}

// Smart pointers

struct Release {
  void operator()(void *p) const { cudaFree(p); }
};

void smartPointers() {
  std::unique_ptr<float[], Release> unique(create(4));
  unique[0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at 'unique[0]'{{.*}} [cuda-host-deref]
  auto moved = std::move(unique);
  moved.get()[1] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at 'moved.get()[1]'{{.*}} [cuda-host-deref]
  std::shared_ptr<float> shared(create(1), cudaFree);
  *shared = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*shared'{{.*}} [cuda-host-deref]
}

// Lambdas

void lambdas() {
  float *d = nullptr;
  auto allocate = [&] { cudaMalloc(&d, 4 * sizeof(float)); };
  allocate();
  auto byValue = [=](int i) {
    return d[i];
    // CHECK: :[[@LINE-1]]:12: warning: host code reads device memory at 'd[i]', which crashes; copy the data back with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
    // CHECK: :[[@LINE+5]]:3: note: in this call to the lambda
    // CHECK: :[[@LINE-6]]:25: note: cudaMalloc allocates device memory here
    // CHECK: :[[@LINE-6]]:3: note: in this call to the lambda
    // CHECK: :[[@LINE-8]]:25: note: managed memory can be used by the host once the device has finished with it
  };
  byValue(0);
  auto generic = [](auto *p) {
    *p = 0;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory at '*p'{{.*}} [cuda-host-deref]
  };
  generic(d);
}

// A template gets one warning for all its instantiations.

template <class T> T head(int n) {
  T *d;
  cudaMalloc(&d, n * sizeof(T));
  return d[0];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at 'd[0]'{{.*}} [cuda-host-deref]
}

double templates() { return head<int>(1) + head<float>(2) + head<double>(3); }
