// Where managed memory is no sure way out, nothing is edited.
// RUN: %check --without=cuda-memory-leak --advice %s

#define ALLOCATE(p, n) cudaMalloc(&p, (n) * sizeof(*p))

void inMacroBody() {
  float *a;
  ALLOCATE(a, 4);
  a[0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at 'a[0]'{{.*}} [cuda-host-deref]
}
// FIX-NOTES: #define ALLOCATE(p, n) cudaMalloc(&p, (n) * sizeof(*p))
// FIX-NOTES: ALLOCATE(a, 4);

static void clear(float *values) {
  *values = 0;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*values'{{.*}} [cuda-host-deref]
}

void oneOfTwoCannotBeManaged(cudaStream_t stream) {
  float *b, *c;
  cudaMalloc(&b, sizeof(float));
  cudaMallocAsync(&c, sizeof(float), stream);
  clear(b);
  clear(c);
}
// FIX-NOTES: cudaMalloc(&b, sizeof(float));
// FIX-NOTES-NEXT: cudaMallocAsync(&c, sizeof(float), stream);
