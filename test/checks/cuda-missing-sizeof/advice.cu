// Mistakes that no edit is sure to mend.
// RUN: %check --without=cuda-memory-leak --advice %s

#define ALLOCATE_PLANE(p) cudaMalloc(&p, rows * cols)

template <class T> __global__ void clear(T *values, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    values[i] = T();
}

void inMacroBody(int rows, int cols) {
  float *d;
  ALLOCATE_PLANE(d);
  // CHECK: :[[@LINE-1]]:3: warning: cudaMalloc takes {{.*}} 'rows * cols' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  clear<<<1, 32>>>(d, rows * cols);
}
// FIX: #define ALLOCATE_PLANE(p) cudaMalloc(&p, rows * cols){{$}}
// FIX: ALLOCATE_PLANE(d);

static void zero(void *values, int count) {
  cudaMemset(values, 0, count);
  // CHECK: :[[@LINE-1]]:25: warning: cudaMemset takes {{.*}} 'count' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  // FIX: cudaMemset(values, 0, count);
}

void callersNeedDifferentSizes(float *a, double *b, int n) {
  zero(a, n);
  zero(b, n);
  clear<<<1, 32>>>(a, n);
  clear<<<1, 32>>>(b, n);
}
