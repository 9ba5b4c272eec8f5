__global__ void fill(int *out) { *out = COUNT; }

int filled() {
  int *out;
  cudaMalloc(&out, sizeof(int));
  fill<<<1, 1>>>(out);
  int result = *out;
  cudaFree(out);
  return result;
}
