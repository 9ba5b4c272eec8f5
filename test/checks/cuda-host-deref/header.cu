// The project's own headers are analysed, and mended, with the file.
// RUN: %check %s

#include "Inputs/buffer.h"

void clear() {
  Buffer buffer(8);
  buffer.data()[0] = 0;
}

// CHECK-DAG: header.cu:[[@LINE-3]]:3: warning: host code writes device memory at 'buffer.data()[0]'{{.*}} [cuda-host-deref]
// CHECK-DAG: buffer.h:9:32: warning: host code reads device memory at 'values[0]'{{.*}} [cuda-host-deref]
// FIX-NOTES: explicit Buffer(int n) { cudaMallocManaged(&values, n * sizeof(float)); }
