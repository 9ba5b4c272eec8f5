// `cudaMemcpy` does not wait for a kernel in a non-blocking stream.
//
// fails: wrong-data
#include "validation.h"

__global__ void slowAnswer(int *answer) {
  stall(500000000);
  *answer = 42;
}

int main() {
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  int *answer, seen = 0;
  CHECK(cudaMalloc(&answer, sizeof(int)));
  CHECK(cudaMemsetAsync(answer, 0, sizeof(int), stream));
  slowAnswer<<<1, 1, 0, stream>>>(answer);
  CHECK(cudaMemcpy(&seen, answer, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(answer));
  CHECK(cudaStreamDestroy(stream));
  return verdict(seen == 42);
}
