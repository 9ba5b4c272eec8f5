// Handles that were never created, or are gone.
// RUN: %check --advice %s

__global__ void work(float *d) { *d = 0; }

void neverCreated() {
  cudaEvent_t done;
  cudaEventRecord(done);
  // CHECK: :[[@LINE-1]]:19: warning: the event 'done' is uninitialized, since it was never created; cudaEventRecord fails or crashes; create it first [cuda-invalid-handle]
}
void destroyed(float *d) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamDestroy(stream);
  work<<<1, 1, 0, stream>>>(d);
  // CHECK: :[[@LINE-1]]:19: warning: the stream 'stream' was already destroyed; the kernel fails or crashes; destroy it once, after its last use [cuda-invalid-handle]
}
void afterAReset() {
  cudaEvent_t done;
  cudaEventCreate(&done);
  cudaDeviceReset();
  cudaEventDestroy(done);
  // CHECK: :[[@LINE-1]]:20: warning: the event 'done' did not survive the device's reset; cudaEventDestroy fails or crashes; create it again after the reset [cuda-invalid-handle]
}
void arrayAsAddress(const float *host, const cudaChannelFormatDesc *format) {
  cudaArray_t array;
  cudaMallocArray(&array, format, 16, 16);
  cudaMemcpy(array, host, 256 * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:14: warning: the CUDA array 'array' is used as an address, but it is a handle; cudaMemcpy fails or crashes; use cudaMemcpy2DToArray or cudaMemcpy2DFromArray [cuda-invalid-handle]
  cudaFreeArray(array);
}
