// Fixes in places where the obvious edit would not compile, or would not cure.
// RUN: %check --without=cuda-memory-leak %s --advice

#include <cstdlib>

__global__ void bump(float *p) { p[threadIdx.x] += 1; }
__device__ int calls;
__global__ void count(int *out) { *out = calls; }

void unknownSide(float *out, int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(out, d, n * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:41: warning: {{.*}} [cuda-copy-direction]
  // FIX-NOTES: cudaMemcpy(d, out, n * sizeof(float), cudaMemcpyHostToDevice);
  bump<<<1, n>>>(d);
  cudaMemcpy(out, d, n * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:41: warning: {{.*}} [cuda-copy-direction]
  // FIX-NOTES: cudaMemcpy(out, d, n * sizeof(float), cudaMemcpyDefault);
  std::free(d);
  // CHECK: :[[@LINE-1]]:13: warning: {{.*}} [cuda-mismatched-free]
  // FIX-NOTES: {{^}}  cudaFree(d);
}

void braces(size_t n) {
  float *d;
  size_t size{n};
  cudaMalloc(&d, size);
  // CHECK: :[[@LINE-1]]:18: warning: {{.*}} [cuda-missing-sizeof]
  // FIX-NOTES: size_t size{n};
  // FIX-NOTES-NEXT: cudaMalloc(&d, size * sizeof(float));
  bump<<<1, n>>>(d);
}

void noRoomForAWait() {
  float *m;
  cudaMallocManaged(&m, sizeof(float));
  *m = 0;
  while (*m < 10)
    bump<<<1, 1>>>(m);
  // CHECK: :[[@LINE-2]]:10: warning: {{.*}} [cuda-missing-sync]
  // FIX-NOTES: *m = 0;
  // FIX-NOTES-NEXT: while (*m < 10)
}

void leavesEarly() {
  if (calls++ > 0) return;
  // CHECK: :[[@LINE-1]]:7: warning: {{.*}} [cuda-symbol-on-host]
  // FIX-NOTES: if (calls++ > 0) return;
}

struct Node {
  float *values;
};

void patchesAPointer(int n) {
  Node *node;
  float *values;
  cudaMalloc(&node, sizeof(Node));
  cudaMalloc(&values, n * sizeof(float));
  cudaMemcpy(&node->values, values, sizeof(float *), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:54: warning: {{.*}} [cuda-copy-direction]
  // FIX-NOTES: cudaMemcpy(&node->values, values, sizeof(float *), cudaMemcpyHostToDevice);
  cudaMemcpy(&node->values, &values, sizeof(float *), cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:55: warning: {{.*}} [cuda-copy-direction]
  // FIX-NOTES: cudaMemcpy(&node->values, &values, sizeof(float *), cudaMemcpyHostToDevice);
}

void freedTwiceOrStillRegistered(size_t bytes) {
  float *host, *alias, *plain = (float *)malloc(bytes);
  cudaHostAlloc(&host, bytes, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&alias, host, 0);
  cudaFree(alias);
  // CHECK: :[[@LINE-1]]:12: warning: {{.*}} [cuda-mismatched-free]
  // FIX-NOTES: cudaFree(alias);
  cudaFreeHost(host);
  cudaHostRegister(plain, bytes, 0);
  cudaFreeHost(plain);
  // CHECK: :[[@LINE-1]]:16: warning: {{.*}} [cuda-mismatched-free]
  // FIX-NOTES: cudaFreeHost(plain);
}
