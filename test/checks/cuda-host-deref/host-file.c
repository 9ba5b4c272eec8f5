// C has no default arguments, so the edit spells out the flags.
// RUN: %check --without=cuda-memory-leak %s

#include <cuda_runtime.h>

struct samples {
  float *values;
  int count;
};

static void create(struct samples *s, int count) {
  s->count = count;
  cudaMalloc((void **)&s->values, count * sizeof(float));
  // FIX-NOTES: cudaMallocManaged((void **)&s->values, count * sizeof(float), cudaMemAttachGlobal);
}

float first(void) {
  struct samples s;
  create(&s, 4);
  return s.values[0];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at 's.values[0]'{{.*}} [cuda-host-deref]
}
