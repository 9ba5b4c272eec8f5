// RUN: %check --without=cuda-memory-leak %s

#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <new>
#include <vector>

__global__ void scale(float *values) { values[threadIdx.x] *= 2; }
template <class F> __global__ void apply(F f) { f(threadIdx.x); }

void reachableMemory() {
  float *pinned, *managed, *mapped;
  cudaMallocHost(&pinned, sizeof(float));
  cudaMallocManaged(&managed, sizeof(float));
  float *registered = (float *)malloc(sizeof(float));
  cudaHostRegister(registered, sizeof(float), cudaHostRegisterMapped);
  cudaHostGetDevicePointer(&mapped, registered, 0);
  scale<<<1, 1>>>(pinned);
  scale<<<1, 1>>>(managed);
  scale<<<1, 1>>>(mapped);
  scale<<<1, 1>>>(registered);
}

void pinOutOfSight(void *memory, size_t bytes);

void registeredOutOfSight() {
  float *host = (float *)malloc(sizeof(float));
  pinOutOfSight(host, sizeof(float));
  scale<<<1, 1>>>(host);
}

struct Mirrored {
  float *host, *device;
  float weights[4];
  __host__ __device__ float &at(int i) {
#ifdef __CUDA_ARCH__
    return device[i];
#else
    return host[i];
#endif
  }
};
__global__ void useDeviceSide(Mirrored m) { m.device[0] = m.weights[1] + m.at(1); }
__global__ void printAddress(const float *p) { printf("%p %s\n", p, "text"); }
__global__ void optional(float *out, const float *bias, bool hasBias) {
  *out = hasBias ? *bias : 0;
}

void neverDereferenced(float *d) {
  Mirrored m{new float[4], d, {}};
  useDeviceSide<<<1, 1>>>(m);
  printAddress<<<1, 1>>>(m.host);
  optional<<<1, 1>>>(d, m.host, false);
}

struct Signal {
  int length;
  float *samples;
};
__global__ void clear(Signal *s) { s->samples[0] = 0; }

void memberPatchedOnTheDevice() {
  Signal host{4, new float[4]}, *d;
  float *samples;
  cudaMalloc(&d, sizeof(Signal));
  cudaMalloc(&samples, 4 * sizeof(float));
  cudaMemcpy(d, &host, sizeof(Signal), cudaMemcpyHostToDevice);
  cudaMemcpy(&d->samples, &samples, sizeof(float *), cudaMemcpyHostToDevice);
  clear<<<1, 1>>>(d);
}

__global__ void attach(Signal *s, float *samples) { s->samples = samples; }

void memberPatchedByAKernel(float *samples) {
  Signal host{4, new float[4]}, *d;
  cudaMalloc(&d, sizeof(Signal));
  cudaMemcpy(d, &host, sizeof(Signal), cudaMemcpyHostToDevice);
  attach<<<1, 1>>>(d, samples);
  clear<<<1, 1>>>(d);
}

void membersPatchedInALoop(int n) {
  Signal *all = new Signal[n], *d;
  for (int i = 0; i < n; ++i)
    all[i].samples = new float[4];
  cudaMalloc(&d, n * sizeof(Signal));
  cudaMemcpy(d, all, n * sizeof(Signal), cudaMemcpyHostToDevice);
  for (int i = 0; i < n; ++i) {
    float *samples;
    cudaMalloc(&samples, 4 * sizeof(float));
    cudaMemcpy(&d[i].samples, &samples, sizeof(float *), cudaMemcpyHostToDevice);
  }
  clear<<<1, 1>>>(d);
}

struct Filter {
  float gain, *values;
  void run() {
    apply<<<1, 4>>>([*this] __device__(int i) { values[i] *= gain; });
  }
};

void capturedByValue(float *d) {
  Filter filter{2, d};
  filter.run();
  const float offsets[2] = {1, 2};
  apply<<<1, 2>>>([=] __device__(int i) { d[i] += offsets[i]; });
}

struct Unified {
  void *operator new(size_t bytes) {
    void *p;
    cudaMallocManaged(&p, bytes);
    return p;
  }
  void operator delete(void *p) { cudaFree(p); }
};
struct Counter : Unified {
  int value;
};
__global__ void bump(Counter &c) { ++c.value; }

void classThatAllocatesItself() {
  Counter *c = new Counter;
  bump<<<1, 1>>>(*c);
  delete c;
}

template <class T> struct ManagedAllocator {
  using value_type = T;
  T *allocate(size_t n) {
    T *p;
    cudaMallocManaged(&p, n * sizeof(T));
    return p;
  }
  void deallocate(T *p, size_t) { cudaFree(p); }
};

void vectorWithAllocator() {
  std::vector<float, ManagedAllocator<float>> values(4);
  scale<<<1, 4>>>(values.data());
}

struct Shape {
  __host__ __device__ virtual float area() const { return 1; }
};
__global__ void measure(const Shape *shape, float *out) { *out = shape->area(); }
__global__ void measureCopy(const Shape *shape, float *out) {
  Shape copy = *shape;
  *out = (&copy)->area();
}

void copiedInTheKernel(float *out) {
  Shape host, *d;
  cudaMalloc(&d, sizeof(Shape));
  cudaMemcpy(d, &host, sizeof(Shape), cudaMemcpyHostToDevice);
  measureCopy<<<1, 1>>>(d, out);
}

__global__ void construct(Shape *place) { new (place) Shape; }

void constructedInAKernel(float *out) {
  Shape *d;
  cudaMalloc(&d, sizeof(Shape));
  construct<<<1, 1>>>(d);
  measure<<<1, 1>>>(d, out);
}

const int Taps = 3;
constexpr float Gain = 2;
__device__ float twice(const float &x) { return 2 * x; }
__global__ void hostConstants(float *out) {
  float local = Taps * Gain;
  *out = twice(local) + twice(1.f);
}

void constantsAndScalars(cublasHandle_t unknown, float *d) {
  hostConstants<<<1, 1>>>(d);
  cublasHandle_t handle;
  cublasCreate(&handle);
  float alpha = 2, norm, host[4] = {};
  cublasSetVector(4, sizeof(float), host, 1, d, 1);
  cublasSscal(handle, 4, &alpha, d, 1);
  cublasSnrm2(unknown, 4, d, 1, &norm);
  cublasGetMatrix(2, 2, sizeof(float), d, 2, host, 2);
  // The rotation's parameters may be on either side.
  float a = 1, b = 2, c, s;
  cublasSrotg(handle, &a, &b, &c, &s);
}
