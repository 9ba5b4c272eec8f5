// Streams that nothing orders.
// RUN: %check --advice %s

__global__ void produce(float *out) { out[threadIdx.x] = 1; }
__global__ void consume(float *out, const float *in) { out[threadIdx.x] = in[threadIdx.x]; }

void noEvent(float *a, float *b) {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  produce<<<1, 32, 0, first>>>(a);
  consume<<<1, 32, 0, second>>>(b, a);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' reads 'a' in 'second' while 'produce' writes it in 'first'; nothing orders the two, so the result depends on timing; make 'second' wait for an event recorded in 'first' [cuda-stream-race]
}
void recordedTooEarly(float *a, float *b) {
  cudaStream_t first, second;
  cudaEvent_t ready;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&ready);
  cudaEventRecord(ready, first);
  produce<<<1, 32, 0, first>>>(a);
  cudaStreamWaitEvent(second, ready);
  consume<<<1, 32, 0, second>>>(b, a);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' reads 'a' in 'second' while 'produce' writes it in 'first'; nothing orders the two, so the result depends on timing; make 'second' wait for an event recorded in 'first' [cuda-stream-race]
}
void streamForgotten(float *a, float *b) {
  cudaStream_t own;
  cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking);
  produce<<<1, 32, 0, own>>>(a);
  consume<<<1, 32>>>(b, a);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' reads 'a' in the default stream while 'produce' writes it in 'own'; nothing orders the two, so the result depends on timing; give it 'own' too, or wait for an event [cuda-stream-race]
}
void freedElsewhere() {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  float *a;
  cudaMallocAsync(&a, 32 * sizeof(float), first);
  produce<<<1, 32, 0, first>>>(a);
  cudaFreeAsync(a, second);
  // CHECK: :[[@LINE-1]]:3: warning: cudaFreeAsync frees 'a' in 'second' while 'produce' writes it in 'first'; nothing orders the two, so the result depends on timing; make 'second' wait for an event recorded in 'first' [cuda-stream-race]
}
