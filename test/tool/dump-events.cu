// RUN: %exits 1 %lint --dump-events %s | FileCheck %s
// The cache keeps runs with and without the events apart.
// RUN: %exits 1 %lint %s | not grep "entry main"
// RUN: %exits 1 %lint --dump-events %s | FileCheck %s

__global__ void fill(float *v) { v[threadIdx.x] = 1; }

// CHECK: entry main
int main(int argc, char **) {
  float *d;
  cudaMalloc(&d, argc * sizeof(float));
  // CHECK: dump-events.cu:[[@LINE-1]]: call cudaMalloc(&d [pageable host memory, at 0 of 8], 4*$[[N:[0-9]+]]) makes #[[D:[0-9]+]]
  fill<<<1, argc>>>(d);
  // CHECK: dump-events.cu:6: in fill: device writes #[[D]] [device memory, at 4*${{[0-9]+}} of 4*$[[N]]]
  // CHECK: dump-events.cu:[[@LINE-2]]: 1 pending: launch <1, 1, 1> <$[[N]], 1, 1> (#[[D]] [device memory, at 0 of 4*$[[N]]])
  d[2] = 0;
  // CHECK: dump-events.cu:[[@LINE-1]]: 1 pending: host writes #[[D]] [device memory, at 8 of
}
// CHECK: warning: host code writes device memory
