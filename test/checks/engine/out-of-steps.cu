// A function past the step budget is never reported as clean, and costs the
// other functions nothing.
// RUN: %exits 2 %lint --checks=-cuda-memory-leak %s > %t 2>&1
// RUN: FileCheck %s --input-file=%t --implicit-check-not=warning: --implicit-check-not=withoutCuda

// Each loop runs its body at least twice.
#define LOOP for (int i = 0; i < n; ++i)
#define LOOP_6 LOOP LOOP LOOP LOOP LOOP LOOP
#define TIMES_4(code) code code code code
#define TIMES_1024(code) TIMES_4(TIMES_4(TIMES_4(TIMES_4(TIMES_4(code)))))
#define WORK TIMES_1024(TIMES_4(n & 1; n & 2; n & 4; n & 8;))

void tooLong(int n, int *total) {
  // CHECK-DAG: :[[@LINE-1]]:6: error: analysed in part: {{.*}}'tooLong' is too long
  TIMES_4(LOOP_6 { WORK WORK })
  cudaMemset(total, 0, sizeof(int));
}

void caller(int n, int *total) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  tooLong(n, total);
  *d = 1;
  // CHECK-DAG: :[[@LINE-1]]:3: warning: host code writes device memory at '*d'{{.*}} [cuda-host-deref]
}

// Without CUDA or its memory, a function has nothing to get wrong.
void withoutCuda(int n) { LOOP_6 { WORK } }
