// The last round of a counted loop is the one that runs off the end.
// RUN: %check %s

__global__ void clear(float *part, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    part[i] = 0;
    // CHECK: :[[@LINE-1]]:5: warning: 'part[i]' writes 448 bytes past the end of its buffer; that corrupts other data, or fails the kernel; guard the index, or enlarge the buffer [cuda-kernel-out-of-bounds]
}
__global__ void fill(float *part, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    part[i] = 1;
}

constexpr int Total = 10000, Chunk = 640, Chunks = 16;

void launches_whole_chunks() {
  float *all;
  cudaMalloc(&all, Total * sizeof(float));
  for (int k = 0; k < Chunks; ++k)
    clear<<<3, 256>>>(all + k * Chunk, Chunk);
  cudaFree(all);
}

void copies_whole_chunks(const float *host) {
  float *all;
  cudaMalloc(&all, Total * sizeof(float));
  for (int first = 0; first < Total; first += Chunk)
    cudaMemcpy(all + first, host, Chunk * sizeof(float), cudaMemcpyHostToDevice);
    // CHECK: :[[@LINE-1]]:35: warning: cudaMemcpy reaches byte 40960 of the buffer behind 'all + first', which has 40000 bytes; the call fails with cudaErrorInvalidValue; pass a size that fits, or enlarge the buffer [cuda-buffer-overflow]
  cudaFree(all);
}

void shortens_the_last() {
  float *all;
  cudaMalloc(&all, Total * sizeof(float));
  for (int first = 0; first < Total; first += Chunk)
    fill<<<3, 256>>>(all + first, Total - first < Chunk ? Total - first : Chunk);
  cudaFree(all);
}

void leaves_early() {
  float *all;
  cudaMalloc(&all, Total * sizeof(float));
  int left = Total;
  for (int k = 0; k < 100; ++k) {
    fill<<<1, 100>>>(all + k * 500, 100);
    left -= 500;
    if (left == 0)
      break;
  }
  cudaFree(all);
}

void skips_the_rest() {
  float *all;
  cudaMalloc(&all, Total * sizeof(float));
  int left = Total;
  for (int k = 0; k < 100; ++k, left -= 500)
    if (left > 0)
      fill<<<1, 100>>>(all + k * 500, 100);
  cudaFree(all);
}
