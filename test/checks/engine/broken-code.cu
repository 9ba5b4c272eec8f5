// What Clang drops from broken code may have done anything, so it causes no
// finding. The mistakes that are certain are still reported.
// RUN: %exits 2 %lint --checks=-cuda-memory-leak %s > %t 2>&1
// RUN: FileCheck %s --input-file=%t --implicit-check-not=warning:

template <class T> __global__ void clear(T *values, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    values[i] = T();
}

void reassignedByBrokenCode() {
  float *p;
  cudaMalloc(&p, sizeof(float));
  p = undeclaredCopyToHost(p);
  *p = 1;
}

void passedToBrokenCode() {
  float *p;
  cudaMalloc(&p, sizeof(float));
  UnknownMirror mirror(&p);
  *p = 1;
}

void sizeOfUnknownType(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(UnknownType));
  clear<<<1, 32>>>(d, n);
}

void scaledByBrokenCode(int n) {
  float *d;
  size_t size = n;
  size *= UNKNOWN_ELEMENT_SIZE;
  cudaMalloc(&d, size);
  clear<<<1, 32>>>(d, n);
}

void elementOfUnknownType(int n) {
  UnknownByte *d;
  cudaMalloc(&d, n);
  clear<<<1, 32>>>(d, n);
}

void guardedByBrokenCode(bool managed) {
  float *p;
  if (managed)
    cudaMallocManaged(&p, sizeof(float));
  else
    cudaMalloc(&p, sizeof(float));
  if (!managed)
    p = unknown::toHost(p);
  *p = 1;
}

UNKNOWN_QUALIFIER float scale;

void symbolWithUnknownQualifier(float value) {
  cudaMemcpyToSymbol(scale, &value, sizeof(float));
}

static void brokenHelper(float **p) { *p = unknown::allocate<float>(1); }

void callerOfBrokenCode() {
  float *p;
  cudaMalloc(&p, sizeof(float));
  brokenHelper(&p);
  *p = 1;
}

void certain() {
  float *d;
  cudaMalloc(&d, sizeof(float));
  *d = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*d'{{.*}} [cuda-host-deref]
}
