// Buffers from a table are judged if all that it holds are of one size.
// RUN: %check %s

__global__ void clear(float *out) {
  out[threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'out[threadIdx.x]' writes 16 bytes past the end of 'parts[i]'; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}
__global__ void fill(float *out) { out[threadIdx.x] = 1; }
__global__ void shift(const float *from, float *to) {
  to[threadIdx.x] = from[threadIdx.x + 1];
}

void all_too_short(int count) {
  float *parts[8];
  for (int i = 0; i < count; ++i)
    cudaMalloc(&parts[i], 60 * sizeof(float));
  for (int i = 0; i < count; ++i)
    clear<<<1, 64>>>(parts[i]);
  for (int i = 0; i < count; ++i)
    cudaFree(parts[i]);
}

void sizes_differ(int count) {
  float *parts[8];
  for (int i = 0; i < count; ++i)
    cudaMalloc(&parts[i], (i + 1) * 32 * sizeof(float));
  for (int i = 1; i < count; ++i)
    fill<<<1, 64>>>(parts[i]);
  for (int i = 0; i < count; ++i)
    cudaFree(parts[i]);
}

// The two pointers are from one table, yet no thread reads what another writes.
void alternates(int rounds) {
  float *sides[2];
  cudaMalloc(&sides[0], 65 * sizeof(float));
  cudaMalloc(&sides[1], 65 * sizeof(float));
  for (int i = 0; i < rounds; ++i)
    shift<<<1, 64>>>(sides[i % 2], sides[1 - i % 2]);
  cudaFree(sides[0]);
  cudaFree(sides[1]);
}

void alternates_by_conditions(int rounds) {
  float *a, *b;
  cudaMalloc(&a, 65 * sizeof(float));
  cudaMalloc(&b, 65 * sizeof(float));
  for (int i = 0; i < rounds; ++i)
    shift<<<1, 64>>>(i % 2 ? b : a, i % 2 == 0 ? b : a);
  cudaFree(a);
  cudaFree(b);
}
