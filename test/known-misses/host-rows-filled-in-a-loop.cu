// The table is on the device, but the rows that it points to are on the host.
// RUN: %check %s
// XFAIL: *

#include <cstdlib>

__global__ void clear(float **rows) { rows[blockIdx.x][threadIdx.x] = 0; }

void run(int count) {
  float **rows = (float **)malloc(count * sizeof(float *));
  for (int i = 0; i < count; ++i)
    rows[i] = (float *)malloc(64 * sizeof(float));
  float **table;
  cudaMalloc(&table, count * sizeof(float *));
  cudaMemcpy(table, rows, count * sizeof(float *), cudaMemcpyHostToDevice);
  clear<<<count, 64>>>(table);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
  cudaDeviceSynchronize();
  for (int i = 0; i < count; ++i)
    free(rows[i]);
  free(rows);
  cudaFree(table);
}
