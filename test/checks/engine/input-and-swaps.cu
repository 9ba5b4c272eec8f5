// Input functions write, and a size may be mistaken for a number or a value.
// RUN: %check --without=cuda-memory-leak %s --advice

#include <cstdio>
#include <istream>

__constant__ int limit;
__global__ void clamp(int *values, int n) {
  if (threadIdx.x < n)
    values[threadIdx.x] = limit;
}

void input(FILE *file, std::istream &in) {
  int *d;
  cudaMalloc(&d, sizeof(int));
  fscanf(file, "%d", d);
  // CHECK: :[[@LINE-1]]:22: warning: fscanf writes device memory {{.*}} [cuda-host-deref]
  in >> limit;
  // CHECK: :[[@LINE-1]]:9: warning: host code writes {{.*}} [cuda-symbol-on-host]
  // FIX-NOTES: in >> host_limit;
  // FIX-NOTES-NEXT: cudaMemcpyToSymbol(limit, &host_limit, sizeof(host_limit));
}

void sizes(int n) {
  int *a, *b, *justOne;
  cudaMalloc(&a, sizeof(n));
  // CHECK: :[[@LINE-1]]:18: warning: 'sizeof(n)' is the size of an integer{{.*}} [cuda-wrong-sizeof]
  cudaMalloc(&b, sizeof(n * sizeof(int)));
  // CHECK: :[[@LINE-1]]:18: warning: {{.*}} is the size of an integer{{.*}} [cuda-wrong-sizeof]
  cudaMalloc(&justOne, sizeof(n));
  clamp<<<1, 256>>>(a, n);
  clamp<<<1, 1>>>(justOne, 1);
}

void swapped(int *d, int n) {
  cudaMemset(d, n * sizeof(int), 0);
  // CHECK: :[[@LINE-1]]:17: warning: {{.*}} nothing is set; swap them [cuda-memset-value]
  // FIX-NOTES: cudaMemset(d, 0, n * sizeof(int));
}

struct Columns {
  int *x, *y;
};
__global__ void mirror(Columns c) { c.y[0] = c.x[0]; }

void halfAllocated() {
  Columns c;
  cudaMalloc(&c.x, sizeof(int));
  mirror<<<1, 1>>>(c);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} is uninitialized{{.*}} [cuda-unallocated-pointer]
}
