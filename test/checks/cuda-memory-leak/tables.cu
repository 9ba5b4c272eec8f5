// Buffers in a table whose length is not known.
// RUN: %check %s

__global__ void work(float *values);
void keep(float *buffer);
void release_all(float **buffers, int count);

void forgets_a_table(int count) {
  float *in[8], *out[8];
  for (int i = 0; i < count; ++i) {
    cudaMalloc(&in[i], 256);
    cudaMalloc(&out[i], 256);
    // CHECK: :[[@LINE-1]]:5: warning: 'out[i]' is never freed, so its device memory leaks in each call; call cudaFree after the last use [cuda-memory-leak]
  }
  for (int i = 0; i < count; ++i)
    cudaFree(in[i]);
}

struct Plan {
  float *data, *sum;
};

void forgets_a_member(int count) {
  Plan plans[8];
  for (int i = 0; i < count; ++i) {
    cudaMalloc(&plans[i].data, 256);
    cudaMalloc(&plans[i].sum, 4);
    // CHECK: :[[@LINE-1]]:5: warning: 'plans[i].sum' is never freed, so its device memory leaks in each call; call cudaFree after the last use [cuda-memory-leak]
  }
  for (int i = 0; i < count; ++i)
    cudaFree(plans[i].data);
}

void forgets_one_side(int rounds) {
  float *sides[2];
  cudaMalloc(&sides[0], 256);
  cudaMalloc(&sides[1], 256);
  // CHECK: :[[@LINE-1]]:3: warning: 'sides[1]' is never freed, so its device memory leaks in each call; call cudaFree after the last use [cuda-memory-leak]
  for (int i = 0; i < rounds; ++i)
    work<<<1, 64>>>(sides[i % 2]);
  cudaFree(sides[0]);
}

static void release(Plan plan) {
  cudaFree(plan.data);
  cudaFree(plan.sum);
}

void frees_copies(int count) {
  Plan plans[8];
  for (int i = 0; i < count; ++i) {
    cudaMalloc(&plans[i].data, 256);
    cudaMalloc(&plans[i].sum, 4);
  }
  for (int i = 0; i < count; ++i)
    release(plans[i]);
}

void hands_the_table_on(int count) {
  float *parts[8];
  for (int i = 0; i < count; ++i)
    cudaMalloc(&parts[i], 256);
  release_all(parts, count);
}

void hands_each_on(int count) {
  float *parts[8];
  for (int i = 0; i < count; ++i)
    cudaMalloc(&parts[i], 256);
  for (int i = 0; i < count; ++i)
    keep(parts[i]);
}

void uploads_the_table(float **on_device, int count) {
  float *rows[8];
  for (int i = 0; i < count; ++i)
    cudaMalloc(&rows[i], 256);
  cudaMemcpy(on_device, rows, count * sizeof(float *), cudaMemcpyHostToDevice);
}

void fills_the_callers(float **parts, int count) {
  for (int i = 0; i < count; ++i)
    cudaMalloc(&parts[i], 256);
}

void deletes_only_the_table(int count) {
  float **parts = new float *[count];
  for (int i = 0; i < count; ++i)
    cudaMalloc(&parts[i], 256);
    // CHECK: :[[@LINE-1]]:5: warning: 'parts[i]' is never freed, so its device memory leaks in each call; call cudaFree after the last use [cuda-memory-leak]
  delete[] parts;
}

void copies_the_table_out(float **result, int count) {
  float **parts = new float *[count];
  for (int i = 0; i < count; ++i)
    cudaMalloc(&parts[i], 256);
  for (int i = 0; i < count; ++i)
    result[i] = parts[i];
  delete[] parts;
}

float **returns_the_table(int count) {
  float **parts = new float *[count];
  for (int i = 0; i < count; ++i)
    cudaMalloc(&parts[i], 256);
  return parts;
}
