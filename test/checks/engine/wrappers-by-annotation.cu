// RUN: %check %s

#ifdef __clang__
#define LINT(fact) __attribute__((annotate(#fact)))
#else
#define LINT(fact)
#endif

LINT(cuda_allocates_device) void *poolTake(LINT(cuda_byte_count) size_t size);
LINT(cuda_frees_device) void poolGive(void *memory);
int reserve(LINT(cuda_allocates_device) void **out, LINT(cuda_byte_count) size_t size);
void upload(LINT(cuda_device_pointer) void *to, const void *from, LINT(cuda_byte_count) size_t size);
void *undeclared(size_t size);

struct Pool {
  LINT(cuda_allocates_device) float *take(int count);
};

void allocators(Pool &pool) {
  float *a = (float *)poolTake(sizeof(float)), *b;
  *a = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*a', which crashes; copy the data over with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
  // CHECK: :[[@LINE-3]]:23: note: poolTake allocates device memory here
  reserve((void **)&b, sizeof(float));
  *b = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*b'{{.*}} [cuda-host-deref]
  *pool.take(1) = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*pool.take(1)'{{.*}} [cuda-host-deref]
  *(float *)undeclared(sizeof(float)) = 1;
}

float devicePointerParameter(LINT(cuda_device_pointer) const float *d, const float *host) {
  return host[0] + d[0];
  // CHECK: :[[@LINE-1]]:20: warning: host code reads device memory at 'd[0]', which crashes; copy the data back with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
  // CHECK: :[[@LINE-3]]:69: note: 'd' is declared to point to device memory
}

void byteCounts(const float *host, int n) {
  float *d = (float *)poolTake(n * sizeof(float));
  upload(d, host, n);
  // CHECK: :[[@LINE-1]]:19: warning: upload takes its size in bytes, but 'n' counts 'float' elements; only a quarter of the buffer is covered [cuda-missing-sizeof]
  // CHECK: :[[@LINE-3]]:23: note: the same number of elements is measured in bytes here
  poolGive(d);
}

void parameterThatCountsBytes(float *d, float *e, LINT(cuda_byte_count) int n) {
  for (int i = 0; i < n; i += 64)
    cudaMemset(e + i, 0, sizeof(float));
  cudaMemset(d, 0, n);
}

extern char *arena;
LINT(cuda_allocates_device) void *carve(size_t size) { return (arena += size) - size; }

void allocatorInSight() {
  *(float *)carve(sizeof(float)) = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory{{.*}} [cuda-host-deref]
}
