// Two mistakes in one buffer get a warning each, and their edits combine.
// RUN: %check --without=cuda-memory-leak %s

void f() { int n = 1024; float *d; cudaMalloc(&d, n); d[0] = 1; }
// CHECK: :[[@LINE-1]]:51: warning: cudaMalloc takes {{.*}} 'n' counts 'float' elements{{.*}} [cuda-missing-sizeof]
// CHECK: :[[@LINE-2]]:55: warning: host code writes device memory at 'd[0]'{{.*}} [cuda-host-deref]
// FIX: float *d; cudaMalloc(&d, n * sizeof(float)); d[0] = 1; }
// FIX-NOTES: float *d; cudaMallocManaged(&d, n * sizeof(float)); d[0] = 1; }
