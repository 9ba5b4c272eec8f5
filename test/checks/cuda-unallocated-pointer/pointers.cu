// RUN: %check --without=cuda-memory-leak --advice %s

#include <cuda.h>

constexpr size_t Bytes = 4 * sizeof(float);

__global__ void scale(float *values) { values[threadIdx.x] *= 2; }

struct Signal {
  float *samples;
};
__global__ void clear(Signal s) { s.samples[0] = 0; }

// Warnings

void missingAmpersand(const float *host) {
  float *d;
  cudaMalloc((void **)d, Bytes);
  // CHECK: :[[@LINE-1]]:14: warning: cudaMalloc needs the address of a pointer, but is given 'd' itself; the pointer gets no memory, and the call fails or crashes; pass '&d' [cuda-unallocated-pointer]
  // FIX: cudaMalloc((void **)&d, Bytes);
  cudaMemcpy(d, host, Bytes, cudaMemcpyHostToDevice);
}

struct Image {
  float *pixels;
};

void missingAmpersandOnMember(Image *image) {
  cudaMallocManaged((void **)image->pixels, Bytes);
  // CHECK: :[[@LINE-1]]:21: warning: cudaMallocManaged needs {{.*}} is given 'image->pixels' itself{{.*}} [cuda-unallocated-pointer]
  // FIX: cudaMallocManaged((void **)&image->pixels, Bytes);
}

static void byValue(float *p) {
  cudaMalloc(&p, Bytes);
  // CHECK: :[[@LINE-1]]:14: warning: cudaMalloc stores the address in the parameter 'p', a copy that the caller never sees; the caller's pointer gets no memory; take the parameter by reference [cuda-unallocated-pointer]
  // CHECK: :[[@LINE-3]]:28: note: 'p' is passed by value
}
// FIX-NOTES: static void byValue(float *&p) {

void lostInParameter() {
  float *d = nullptr;
  byValue(d);
  scale<<<1, 4>>>(d);
}

void addressOfAddress(float **out) {
  cudaMalloc((void **)&out, Bytes);
  // CHECK: :[[@LINE-1]]:14: warning: cudaMalloc stores the address in the parameter 'out', a copy that the caller never sees; the caller's pointer gets no memory; drop the '&' [cuda-unallocated-pointer]
  // FIX: cudaMalloc((void **)out, Bytes);
}

static void structByValue(Signal s) {
  cudaMalloc(&s.samples, Bytes);
}

void lostInStruct() {
  Signal s = {};
  structByValue(s);
  clear<<<1, 1>>>(s);
  // CHECK: :[[@LINE-1]]:3: warning: a pointer in the kernel's arguments is null, since it was never given a buffer{{.*}} [cuda-unallocated-pointer]
}

void neverAllocated(float *host) {
  float *a, *b = nullptr, *c;
  cudaMemcpy(a, host, Bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:14: warning: 'a' is uninitialized, since it was never given a buffer; cudaMemcpy fails or crashes; allocate one, or pass on the one that is meant [cuda-unallocated-pointer]
  // CHECK: :[[@LINE-3]]:10: note: 'a' is declared here
  cudaMemset(b, 0, Bytes);
  // CHECK: :[[@LINE-1]]:14: warning: 'b' is null, since it was never given a buffer{{.*}} [cuda-unallocated-pointer]
  scale<<<1, 4>>>(c);
  // CHECK: :[[@LINE-1]]:19: warning: 'c' is uninitialized, since it was never given a buffer; the kernel fails with cudaErrorIllegalAddress; allocate one, or pass on the one that is meant [cuda-unallocated-pointer]
  // CHECK: :[[@LINE-66]]:40: note: the kernel dereferences it here
}

void allocatedTwiceInsteadOfEach(const float *host) {
  float *a, *b;
  cudaMalloc(&a, Bytes);
  cudaMalloc(&a, Bytes);
  cudaMemcpy(b, host, Bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:14: warning: 'b' is uninitialized, since it was never given a buffer{{.*}} [cuda-unallocated-pointer]
}

void driver(const float *host) {
  CUdeviceptr d;
  cuMemcpyHtoD(d, host, Bytes);
  // CHECK: :[[@LINE-1]]:16: warning: 'd' is uninitialized, since it was never given a buffer{{.*}} [cuda-unallocated-pointer]
}

// Silences

void addressesWithoutAmpersand(float **out, void *erased, char *record) {
  float *planes[2];
  cudaMalloc((void **)out, Bytes);
  cudaMalloc((void **)planes, Bytes);
  cudaMalloc((void **)(planes + 1), Bytes);
  cudaMalloc((void **)erased, Bytes);
}

static float *returnsTheParameter(float *p) {
  cudaMalloc(&p, Bytes);
  return p;
}

void parameters() {
  float *d = nullptr;
  d = returnsTheParameter(d);
  scale<<<1, 4>>>(d);
}

__global__ void optional(float *out, const float *bias, const float *mask, int masked) {
  *out = bias ? *bias : 0;
  for (int i = 0; i < masked; ++i)
    out[i] *= mask[i];
}

__global__ void byMode(float *out, const float *extra, int mode) {
  if (mode == 2)
    *out = *extra;
}

__global__ void byData(float *out, const float *extra, const int *kinds) {
  if (kinds[threadIdx.x] == 2)
    *out = *extra;
}

void nullMeansAbsent(float *d, const int *kinds, int mode) {
  optional<<<1, 1>>>(d, nullptr, nullptr, 0);
  byMode<<<1, 1>>>(d, nullptr, 1);
  byMode<<<1, 1>>>(d, nullptr, mode);
  byData<<<1, 1>>>(d, nullptr, kinds);
}

void allocatedOnlyIfNeeded(const float *host, int n) {
  float *d = nullptr;
  if (n > 0)
    cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(d, host, n * sizeof(float), cudaMemcpyHostToDevice);
}

void allocatedInTheFirstIteration(int steps) {
  float *d;
  for (int step = 0; step < steps; ++step) {
    if (step == 0)
      cudaMalloc(&d, Bytes);
    scale<<<1, 4>>>(d);
  }
}

void create(float **out);
void createByReference(Signal &s);

void allocatedOutOfSight() {
  float *d;
  Signal s;
  create(&d);
  createByReference(s);
  scale<<<1, 4>>>(d);
  clear<<<1, 1>>>(s);
}

__device__ float *cursor;

void receivedByCopy(float **table) {
  float *a, *b;
  cudaMemcpyFromSymbol(&a, cursor, sizeof(a));
  cudaMemcpy(&b, table, sizeof(b), cudaMemcpyDeviceToHost);
  scale<<<1, 4>>>(a);
  scale<<<1, 4>>>(b);
}

__global__ void carvesItsOwn(float *tile) {
  __shared__ float storage[4];
  tile = storage;
  tile[0] = 0;
}

void kernelAssignsTheParameter() { carvesItsOwn<<<1, 1>>>(nullptr); }

void allocatedThroughATable() {
  static float *a, *b;
  float **table[] = {&a, &b};
  for (float **each : table)
    cudaMalloc(each, 4 * sizeof(float));
  scale<<<1, 4>>>(b);
}

struct Mesh {
  float *heights;
};

static void allocateMesh(Mesh mesh) {
  cudaMalloc(&mesh.heights, 4 * sizeof(float));
  // CHECK: :[[@LINE-1]]:14: warning: cudaMalloc stores the address in the parameter 'mesh'{{.*}} [cuda-unallocated-pointer]
  // FIX-NOTES: static void allocateMesh(Mesh &mesh) {
}

void structByValue() {
  Mesh mesh = {};
  allocateMesh(mesh);
  scale<<<1, 4>>>(mesh.heights);
}
