// A loop that starts work is taken to be entered.
// RUN: %check --without=cuda-uninitialized-read --without=cuda-memory-leak %s --advice

__global__ void step(float *x) { x[threadIdx.x] += 1; }

static float *managed() {
  float *x;
  cudaMallocManaged(&x, 4 * sizeof(float));
  return x;
}

float afterTheLoop(int steps) {
  float *x = managed();
  for (int t = 0; t < steps; ++t)
    step<<<1, 4>>>(x);
  return x[0];
  // CHECK: :[[@LINE-1]]:10: warning: {{.*}} [cuda-missing-sync]
}

float timingIsNoWait(cudaEvent_t start, cudaEvent_t stop) {
  float *x = managed(), elapsed;
  step<<<1, 4>>>(x);
  cudaEventRecord(stop);
  cudaEventElapsedTime(&elapsed, start, stop);
  return x[0];
  // CHECK: :[[@LINE-1]]:10: warning: {{.*}} [cuda-missing-sync]
}

float hostStandsIn(int devices) {
  float *x = managed();
  for (int device = 0; device < devices; ++device)
    step<<<1, 4>>>(x);
  if (devices == 0)
    x[0] += 1;
  if (devices > 0)
    cudaDeviceSynchronize();
  return x[0];
}

float waitsInASecondLoop(int count, cudaStream_t *streams) {
  float *x = managed();
  for (int i = 0; i < count; ++i)
    step<<<1, 4, 0, streams[i]>>>(x);
  for (int i = 0; i < count; ++i)
    cudaStreamSynchronize(streams[i]);
  return x[0];
}
