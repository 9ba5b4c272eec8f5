// The note's edit makes the memory managed, and waits for the device.
// RUN: %check --without=cuda-memory-leak %s

#include <cstdio>
#include <cstdlib>

#define CHECKED(call) ((call) == cudaSuccess ? (void)0 : abort())

__global__ void square(float *values) { values[threadIdx.x] *= values[threadIdx.x]; }

void noDeviceWork() {
  float *a;
  CHECKED(cudaMalloc((void **)&a, sizeof(float)));
  a[0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at 'a[0]'{{.*}} [cuda-host-deref]
}
// FIX-NOTES: CHECKED(cudaMallocManaged((void **)&a, sizeof(float)));
// FIX-NOTES-NEXT: a[0] = 1;

float afterKernel() {
  float *b;
  cudaMalloc(&b, 4 * sizeof(float));
  for (int i = 0; i < 4; ++i)
    b[i] = i;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory at 'b[i]'{{.*}} [cuda-host-deref]
  square<<<1, 4>>>(b);
  return b[3];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at 'b[3]'{{.*}} [cuda-host-deref]
}
// FIX-NOTES: cudaMallocManaged(&b, 4 * sizeof(float));
// FIX-NOTES-NEXT: for (int i = 0; i < 4; ++i)
// FIX-NOTES: square<<<1, 4>>>(b);
// FIX-NOTES-NEXT: cudaDeviceSynchronize();
// FIX-NOTES-NEXT: return b[3];

float afterMemset() {
  float *c;
  cudaMalloc(&c, sizeof(float));
  cudaMemset(c, 0, sizeof(float));
  return *c;
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at '*c'{{.*}} [cuda-host-deref]
}
// FIX-NOTES: cudaMallocManaged(&c, sizeof(float));
// FIX-NOTES-NEXT: cudaMemset(c, 0, sizeof(float));
// FIX-NOTES-NEXT: cudaDeviceSynchronize();
// FIX-NOTES-NEXT: return *c;

float alreadySynchronized() {
  float *d;
  cudaMalloc(&d, sizeof(float));
  square<<<1, 1>>>(d);
  cudaDeviceSynchronize();
  return *d;
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at '*d'{{.*}} [cuda-host-deref]
}
// FIX-NOTES: cudaMallocManaged(&d, sizeof(float));
// FIX-NOTES-NEXT: square<<<1, 1>>>(d);
// FIX-NOTES-NEXT: cudaDeviceSynchronize();
// FIX-NOTES-NEXT: return *d;

float launchWithoutBraces(bool wanted) {
  float *e;
  cudaMalloc(&e, sizeof(float));
  if (wanted)
    square<<<1, 1>>>(e);
  return *e;
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at '*e'{{.*}} [cuda-host-deref]
}
// FIX-NOTES: cudaMallocManaged(&e, sizeof(float));
// FIX-NOTES-NEXT: if (wanted)
// FIX-NOTES-NEXT: square<<<1, 1>>>(e);
// FIX-NOTES-NEXT: {{^}}  cudaDeviceSynchronize();
// FIX-NOTES-NEXT: return *e;

void workFromTheLastIteration() {
  float *f;
  cudaMalloc(&f, sizeof(float));
  for (int step = 0; step < 3; ++step) {
    *f = step;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory at '*f'{{.*}} [cuda-host-deref]
    square<<<1, 1>>>(f);
  }
}
// FIX-NOTES: cudaMallocManaged(&f, sizeof(float));
// FIX-NOTES: square<<<1, 1>>>(f);
// FIX-NOTES-NEXT: cudaDeviceSynchronize();
// FIX-NOTES-NEXT: }

static void show(const float *values) {
  printf("%f\n", values[0]);
  // CHECK: :[[@LINE-1]]:18: warning: host code reads device memory at 'values[0]'{{.*}} [cuda-host-deref]
}

void twoAllocationsReachOneAccess() {
  float *g, *h;
  cudaMalloc(&g, sizeof(float));
  cudaMalloc(&h, sizeof(float));
  show(g);
  show(h);
}
// FIX-NOTES: cudaMallocManaged(&g, sizeof(float));
// FIX-NOTES-NEXT: cudaMallocManaged(&h, sizeof(float));

void otherBuffersStay() {
  float *touched, *untouched;
  cudaMalloc(&touched, sizeof(float));
  cudaMalloc(&untouched, sizeof(float));
  *touched = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*touched'{{.*}} [cuda-host-deref]
}
// FIX-NOTES: cudaMallocManaged(&touched, sizeof(float));
// FIX-NOTES-NEXT: cudaMalloc(&untouched, sizeof(float));
