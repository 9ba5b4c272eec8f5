// A function past the step budget is never reported as clean, and costs the
// other functions nothing.
// RUN: %exits 2 %lint %s > %t 2>&1
// RUN: FileCheck %s --input-file=%t --implicit-check-not=warning: --implicit-check-not=withoutCuda

#define LOOP for (int i = 0; i < n; ++i)
#define LOOP_4 LOOP LOOP LOOP LOOP
#define LOOP_16 LOOP_4 LOOP_4 LOOP_4 LOOP_4

void tooDeep(int n, int *total) { LOOP_16 LOOP_16 cudaMemset(total, 0, sizeof(int)); }
// CHECK-DAG: :[[@LINE-1]]:6: error: analysed in part: {{.*}}'tooDeep' has loops that are nested too deeply

void caller(int n, int *total) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  tooDeep(n, total);
  *d = 1;
  // CHECK-DAG: :[[@LINE-1]]:3: warning: host code writes device memory at '*d'{{.*}} [cuda-host-deref]
}

// Without CUDA or its memory, a function has nothing to get wrong.
void withoutCuda(int n, int *total) { LOOP_16 LOOP_16 ++*total; }

static float *shared;
void allocate() { cudaMalloc(&shared, sizeof(float)); }
void withDeviceMemory(int n) { LOOP_16 LOOP_16 n += n; *shared = n; }
// CHECK-DAG: :[[@LINE-1]]:6: error: analysed in part: 'withDeviceMemory'
