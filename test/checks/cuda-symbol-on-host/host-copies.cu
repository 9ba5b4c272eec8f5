// RUN: %check --advice %s

struct Config {
  int steps;
};

__device__ int total;
__device__ float *cursor;
__constant__ Config config;

__global__ void step(int by) { total += *cursor + config.steps + by; }

int mended(bool again) {
  total = 0;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes {{.*}} [cuda-symbol-on-host]
  // CHECK: :[[@LINE-2]]:3: note: the host can work on a copy
  // FIX-NOTES: int host_total;
  // FIX-NOTES-NEXT: host_total = 0;
  // FIX-NOTES-NEXT: cudaMemcpyToSymbol(total, &host_total, sizeof(host_total));
  if (again) total = 1;
  // CHECK: :[[@LINE-1]]:14: warning: host code writes {{.*}} [cuda-symbol-on-host]
  // FIX-NOTES: int host_total2;
  // FIX-NOTES-NEXT: cudaMemcpyFromSymbol(&host_total2, total, sizeof(host_total2));
  // FIX-NOTES-NEXT: if (again) host_total2 = 1;
  // FIX-NOTES-NEXT: cudaMemcpyToSymbol(total, &host_total2, sizeof(host_total2));
  config.steps = 4;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes {{.*}} [cuda-symbol-on-host]
  // FIX-NOTES: cudaMemcpyFromSymbol(&host_config, config, sizeof(host_config));
  // FIX-NOTES-NEXT: host_config.steps = 4;
  // FIX-NOTES-NEXT: cudaMemcpyToSymbol(config, &host_config, sizeof(host_config));
  cudaMalloc(&cursor, sizeof(float));
  // CHECK: :[[@LINE-1]]:14: warning: host code writes {{.*}} [cuda-symbol-on-host]
  // FIX-NOTES: float *host_cursor;
  // FIX-NOTES-NEXT: cudaMalloc(&host_cursor, sizeof(float));
  // FIX-NOTES-NEXT: cudaMemcpyToSymbol(cursor, &host_cursor, sizeof(host_cursor));
  return total * total;
  // CHECK: :[[@LINE-1]]:10: warning: host code reads {{.*}} [cuda-symbol-on-host]
  // FIX-NOTES: cudaMemcpyFromSymbol(&host_total3, total, sizeof(host_total3));
  // FIX-NOTES-NEXT: return host_total3 * host_total3;
}

void aCopyWouldGoStale() {
  while (total < 8) {
    // CHECK: :[[@LINE-1]]:10: warning: host code reads {{.*}} [cuda-symbol-on-host]
    // FIX-NOTES: while (total < 8) {
    step<<<1, 1>>>(1);
  }
}
