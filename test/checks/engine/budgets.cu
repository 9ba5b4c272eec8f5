// Nested loops do not multiply the effort without end.
// RUN: %check --without=cuda-memory-leak --advice %s

#define LOOP for (int i = 0; i < n; ++i)
#define LOOP_4 LOOP LOOP LOOP LOOP
#define LOOP_16 LOOP_4 LOOP_4 LOOP_4 LOOP_4

void deep(int n, int *total) { LOOP_16 LOOP_16 cudaMemset(total, 0, sizeof(int)); }

void caller(int n, int *total) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  deep(n, total);
  *d = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*d'{{.*}} [cuda-host-deref]
}

void inside(int n) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  LOOP_16 LOOP_16 *d = 1;
  // CHECK: :[[@LINE-1]]:19: warning: host code writes device memory at '*d'{{.*}} [cuda-host-deref]
}

// A pointer that changes in the innermost loop is no longer taken for the first.
void changes(int n, float *host) {
  float *d, *p;
  cudaMalloc(&d, sizeof(float));
  p = d;
  LOOP_16 p = host;
  if (p != d)
    *p = 1;
}

static float *shared;
void allocate() { cudaMalloc(&shared, sizeof(float)); }
void after(int n) { LOOP_16 LOOP_16 n += n; *shared = n; }
// CHECK: :[[@LINE-1]]:45: warning: host code writes device memory at '*shared'{{.*}} [cuda-host-deref]

// A call that is too deep runs afterwards, and still sees the variables of its
// callers that it can reach.
template <int Depth> void descend(float ***table) { descend<Depth - 1>(table); }
template <> void descend<0>(float ***table) { ***table = 1; }
// CHECK: :[[@LINE-1]]:47: warning: host code writes device memory{{.*}} [cuda-host-deref]
// CHECK: :[[@LINE-3]]:53: note: in this call to 'descend'
// CHECK-NOT: :[[@LINE-4]]:53: note:

void tooDeep() {
  float *d, **inner = &d;
  cudaMalloc(&d, sizeof(float));
  descend<70>(&inner);
}
