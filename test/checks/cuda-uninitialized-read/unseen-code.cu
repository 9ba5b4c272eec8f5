// Code out of sight can write only the buffers whose addresses it can find.
// RUN: %check %s

__global__ void total(const float *values, float *sum) {
  atomicAdd(sum, values[threadIdx.x]);
}

void start_timer();
float *host_scratch();
void remember(float **place);
void clear_all();
float *current_sum;

static float finish(float *sum) {
  float result;
  cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(sum);
  return result;
}

float is_local(const float *values) {
  float *sum;
  cudaMalloc(&sum, sizeof(float));
  start_timer();
  host_scratch()[0] = 1;
  total<<<1, 64>>>(values, sum);
  // CHECK: :[[@LINE-1]]:28: warning: the kernel reads 'sum' before anything has written it; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  return finish(sum);
}

float is_in_a_global(const float *values) {
  float *sum;
  cudaMalloc(&sum, sizeof(float));
  current_sum = sum;
  clear_all();
  total<<<1, 64>>>(values, sum);
  return finish(sum);
}

float has_a_known_variable(const float *values) {
  float *sum;
  remember(&sum);
  cudaMalloc(&sum, sizeof(float));
  clear_all();
  total<<<1, 64>>>(values, sum);
  return finish(sum);
}
