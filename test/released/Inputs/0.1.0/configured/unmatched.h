inline float unmatched() {
  float *d;
  cudaMalloc(&d, sizeof(float));
  float value = *d;
  cudaFree(d);
  return value;
}
